import { type Companions, type ModelConvention, type NameConvention, namesIn } from "../companions.ts";

const CLASS = /^class (?<name>\w+)/gm;
const CODE_OR_TEMPLATE = /\.(py|html?|jinja2?|j2|txt)$/;
/** The rest of a statement in a class's body: its line, those indented further, and a closing bracket. */
const REST = String.raw`.*(?:\n(?: {5,}|\t{2,}|(?: {4}|\t)\)).*)*`;
const FIELD_NAME = String.raw`^(?: {4}|\t)(?<name>\w+)(?:: [^=\n]+)? = `;

const DJANGO_MODELS: ModelConvention = {
  declaredIn: /(^|\/)models(\/.*)?\.py$/,
  sign: /^(from|import) django\b/m,
  model: CLASS,
  column: new RegExp(
    String.raw`${FIELD_NAME}(?<definition>(?:models\.\w*Field|(?:models\.)?ForeignKey|ArrayField)\(${REST})`,
    "gm",
  ),
  unmanaged: /^\s+(managed = False|proxy = True)/m,
  // A class with no base is a mix-in.
  abstract: /^\s+abstract = True|^class \w+:/m,
  isMigrationOf: (migration, path) =>
    migration.startsWith(path.replace(/(^|\/)models(\/.*)?\.py$/, "$1migrations/")) && /\/\d[^/]*$/.test(migration),
  steps: /(?=\bmigrations\.[A-Z])/,
  stored: /^[\w.]+(?=\()|\b(max_length|max_digits|decimal_places)=\d+|\b(null|unique)=True/g,
  advice: "Run `python manage.py makemigrations` and commit the file that it writes.",
};

const SQLALCHEMY_MODELS: ModelConvention = {
  declaredIn: /\.py$/,
  sign: /^\s+__tablename__\b|\(db\.Model\b/m,
  model: CLASS,
  column: new RegExp(String.raw`${FIELD_NAME}(?<definition>(?:\w+\.)?(?:Column|mapped_column)\(${REST})`, "gm"),
  columnAlias: /olumn\(\s*(?:name=)?["'](?<name>\w+)/g,
  isMigrationOf: (migration) => /(^|\/)(alembic|migrations?)\/(.*\/)?versions\/.*\.py$/.test(migration),
  advice: "Run `alembic revision --autogenerate`, read the result and commit it.",
};

const DJANGO_ROUTES: NameConvention = {
  what: "route name",
  harm: "`NoReverseMatch` is raised there",
  declaredIn: /(^|\/)\w*urls(\/.*|_\w+)?\.py$/,
  names: (text) => namesIn(text, /\bname ?= ?["'](?<name>[\w.-]+)["']/g),
  usedIn: CODE_OR_TEMPLATE,
  use: /(?:\{%-? ?url |\b(?:reverse(?:_lazy)?|redirect|resolve_url)\(\s*)["'](?:[\w-]+:)*(?<name>[\w.-]+)["'](?![^%\n]* as )/g,
  maker: /\.register\(|\binclude\(|\bname ?= ?f?["'][^"']*[{%]/,
};

const FLASK_ROUTES: NameConvention = {
  what: "endpoint",
  harm: "`url_for` raises an error there",
  declaredIn: /\.py$/,
  names: (text) => [
    ...namesIn(text, /^ *@\w+\.(?:route|get|post|put|patch|delete)\((?:.*\n){1,8}? *(?:async )?def (?<name>\w+)/gm),
    ...namesIn(text, /\bendpoint=["'](?<name>\w+)["']/g),
  ],
  usedIn: CODE_OR_TEMPLATE,
  use: /\burl_for\(\s*["'](?:\w*\.)*(?<name>\w+)["']/g,
  maker: /\b(endpoint=|add_url_rule\(|as_view\(|add_resource\()/,
};

const TEMPLATE_MEMBERS: NameConvention = {
  what: "method",
  harm: "the template silently shows nothing there",
  declaredIn: DJANGO_MODELS.declaredIn,
  // A name of one word is as likely to be some other object's.
  names: (text) => namesIn(text, /^ +def (?!get_\w+_display\b)(?<name>[a-z\d]+_\w+)\(self\)/gm),
  usedIn: /\.(html?|txt)$/,
  use: /\.(?<name>\w+)(?=[^{}\n]{0,200}(?:\}\}|%\}))/g,
  mayLiveIn: /\.py$/,
};

export const companions: Companions = {
  models: [DJANGO_MODELS, SQLALCHEMY_MODELS],
  names: [DJANGO_ROUTES, FLASK_ROUTES, TEMPLATE_MEMBERS],
  runners: [
    { sign: /\(migrations\.Migration\)/, optOut: /\batomic = False/, advice: "Set `atomic = False` on the migration." },
    {
      sign: /^from alembic import/m,
      optOut: /autocommit|["']commit/i,
      advice: "Build it inside `with op.get_context().autocommit_block():`.",
    },
  ],
};
