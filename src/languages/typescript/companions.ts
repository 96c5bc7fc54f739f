import { type Companions, type ModelConvention, type NameConvention, namesIn } from "../companions.ts";

const PRISMA: ModelConvention = {
  declaredIn: /\.prisma$/,
  sign: /^model /m,
  model: /^(?:model|view|type) (?<name>\w+)/gm,
  column:
    /^[ \t]+(?<name>\w+)[ \t]+(?<definition>(?:String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes)\b.*)/gm,
  unmanaged: /^(view|type) |@@ignore/,
  columnAlias: /@map\((?:name: )?"(?<name>\w+)/g,
  tableAlias: /@@map\((?:name: )?"(?<name>\w+)/g,
  isMigrationOf: (migration, path) =>
    migration.startsWith(path.replace(/(schema\/)?[^/]*$/, "migrations/")) && migration.endsWith(".sql"),
  steps: /;/,
  stored: /^\w+\??|@unique|@db\.\w+(\(.*?\))?/g,
  advice: "Run `prisma migrate dev` and commit the migration that it writes.",
};

const TYPEORM: ModelConvention = {
  declaredIn: /\.ts$/,
  sign: /from ["']typeorm["']/,
  model: /^(?:export )?(?:default )?class (?<name>\w+)/gm,
  column: /(?<definition>@Column\((?!\s*\(|\s*type =>)[^;]{0,400}?\))\s+(?:(?:public|readonly) )*(?<name>\w+)[!?]?:/g,
  columnAlias: /\bname: ["'](?<name>\w+)/g,
  isMigrationOf: (migration) => /(^|\/)migrations?\/(.*\/)?\d{13}[^/]*\.[jt]s$/.test(migration),
  advice: "Run `typeorm migration:generate` and commit the migration that it writes.",
};

const DRIZZLE: ModelConvention = {
  declaredIn: /\.ts$/,
  sign: /from ["']drizzle-orm\/\w+-core["']/,
  model: /^(?:export )?const (?<name>\w+) =/gm,
  column:
    /^\s+(?<name>\w+): (?<definition>(?:text|varchar|uuid|(?:big|small)?int(?:eger)?|boolean|timestamp|date|jsonb?|real|numeric)\(.*)/gm,
  unmanaged: /View\(/,
  columnAlias: /: \w+\(["'](?<name>\w+)/g,
  isMigrationOf: (migration) => /(^|\/)(drizzle|migrations)\/\d+_.*\.sql$/.test(migration),
  advice: "Run `drizzle-kit generate` and commit the migration that it writes.",
};

const VUE_REFS: NameConvention = {
  what: "template ref",
  harm: "it is always `undefined`",
  isLocal: true,
  declaredIn: /\.vue$/,
  names: (text) => namesIn(text, /\bref\s*[=:]\s*["']?(?<name>[\w-]+)/g),
  usedIn: /\.vue$/,
  use: /\bthis\.\$refs\.(?<name>\w+)/g,
  maker: /(:|v-bind:)ref=|<template[^>]*\bsrc=|^(?!.*<template)/s,
};

/** Any other mention in the script may declare it, as a key, a method or a text in `mapState`. */
const VUE_MEMBERS: NameConvention = {
  what: "member of the component",
  harm: "it is `undefined`",
  isLocal: true,
  declaredIn: /\.vue$/,
  names(text) {
    const script = text.slice(Math.max(0, text.indexOf("<script")));
    return [...namesIn(script, /(?<!\bthis\.|\w)(?<name>\w+)/g), ...namesIn(text, /\bthis\.(?<name>\w+) *=[^=]/g)];
  },
  usedIn: /\.vue$/,
  // A word alone is as likely to belong to the object of some callback.
  use: /\bthis\.(?<name>[a-z]+[A-Z]\w*)/g,
  maker:
    /\b(mixins|extends|setup|class \w|Object\.assign\(this|this\[|function ?\()|<script[^>]*\b(src=|lang="ts)|\.\.\.\w+(?![\w(.])|\b(props|inject|methods|computed): *[\w.]|\.\.\.\w+\((?!\s*['"[{])/,
  mayLiveIn: /\.[cm]?[jt]s$/,
};

export const companions: Companions = {
  names: [VUE_REFS, VUE_MEMBERS],
  models: [PRISMA, TYPEORM, DRIZZLE],
  runners: [
    { sign: /\bknex\b/, optOut: /\btransaction: false/, advice: "Export `config = { transaction: false }`." },
    { sign: /\bpgm\./, optOut: /\bnoTransaction\(/, advice: "Call `pgm.noTransaction()` first." },
  ],
};
