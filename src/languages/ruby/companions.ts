import { type Companions, type ModelConvention, type NameConvention, namesIn } from "../companions.ts";

const METHOD = /^ *def (?:self\.)?(?<name>\w+[?!]?)/gm;
const CONTROLLER = /(?:^|\/)app\/controllers\/(?:.*\/)?(\w+)_controller\.rb$/;

const SCHEMA: ModelConvention = {
  declaredIn: /(^|\/)db\/schema\.rb$/,
  sign: /^ActiveRecord::Schema/m,
  model: /^ +create_table "(?<name>\w+)"/gm,
  column: /^ +t\.(?!index|check_|unique_|exclusion_)\w+ "(?!(?:created|updated)_at")(?<name>\w+)"(?<definition>.*)/gm,
  // `references :user` makes both of these.
  columnAlias: /"(?<name>\w+)_(?:id|type)"/g,
  isMigrationOf: (migration, path) => migration.startsWith(path.replace(/schema\.rb$/, "migrate/")),
  advice: "Commit the migration that adds it, or take it out of the schema if it comes from another branch.",
};

const ACTIONS: NameConvention = {
  what: "action",
  harm: "that route fails with `ActionNotFound`",
  declaredIn: CONTROLLER,
  names: (text, path) => namesIn(text, METHOD).map((name) => `${CONTROLLER.exec(path)?.[1]}#${name}`),
  usedIn: /(^|\/)config\/routes(\/.*)?\.rb$/,
  use: /["'](?:\w*\/)*(?<name>\w+#\w+)["']/g,
  maker: /^\s*(include [A-Z]|define_method|alias|class \w+Controller < (?!Application))/,
  isServedBy: (path, name) => path.includes(`/${name.replace("#", "/")}.`),
};

const CALLBACKS: NameConvention = {
  what: "callback",
  harm: "`NoMethodError` is raised when it runs",
  declaredIn: /(^|\/)app\/.*\.rb$/,
  names: (text) => namesIn(text, METHOD),
  usedIn: /\.rb$/,
  use: /(?<=^ *(?:(?:prepend_|append_)?(?:before|after|around)_\w+|validate|helper_method)[ (](?::\w+[?!]?, ){0,9}|\b(?:if|unless|with): ):(?<name>\w+[?!]?)/gm,
  maker: /^\s*(include [A-Z]|define_method|enum |t\.\w+ |add_column )/,
  mayLiveIn: /\.rb$/,
};

const VIEW_METHODS: NameConvention = {
  ...CALLBACKS,
  what: "method",
  harm: "the page fails with `NoMethodError`",
  declaredIn: /(^|\/)app\/(models|helpers|decorators|presenters)\/.*\.rb$/,
  // A name of one word, or one that Rails has too, may be some other object's.
  names: (text) =>
    namesIn(text, /^ *def (?:self\.)?(?!(?:to|as|link|url)_|\w+_(?:path|url|tag)\b)(?<name>[a-z\d]+_\w+[?!]?)/gm),
  usedIn: /\.(erb|haml|slim|jbuilder|rsb)$/,
  use: /(?:(?<=[\w)\]]&?)\.|<%=? )(?<name>\w+[?!]?)/g,
};

export const companions: Companions = {
  models: [SCHEMA],
  names: [ACTIONS, CALLBACKS, VIEW_METHODS],
  dumps: [
    {
      migration: /^(?<folder>(?:.*\/)?db\/)migrate\/(?<version>\d{14})_\w+\.rb$/,
      files: ["schema.rb", "structure.sql"],
      advice: "Run `bin/rails db:migrate` and commit the schema that it writes.",
    },
  ],
  runners: [
    {
      sign: /< ActiveRecord::Migration\b/,
      optOut: /\bdisable_ddl_transaction!|\bcommit_db_transaction\b/,
      advice: "Add `disable_ddl_transaction!` to the migration.",
    },
  ],
};
