import { type Companions, type NameConvention, namesIn, TRANSLATIONS } from "../companions.ts";

const ROUTE_NAMES: NameConvention = {
  what: "route name",
  harm: "`RouteNotFoundException` is thrown there",
  declaredIn: /(^|\/)routes\/.*\.php$|Controller\.php$/,
  names: (text) => namesIn(text, /(?:->name\(|'as' +=> |\bRoute\([^)]{0,200}\bname[:=] ?)["'](?<name>[\w.-]*\w)["']/g),
  usedIn: /\.(php|twig|vue|[jt]sx?)$/,
  use: /(?<!(?:request|request\(\)|this)->)\b(?:route|to_route|redirectToRoute|generateUrl|path)\(["'](?<name>[\w.-]+)["'](?! ?[.+~])/g,
  maker: /Route::(\w*[rR]esources?|name|as)\(|(->name\(|'as' +=> )["'][\w.-]+\.["']|Auth::routes/,
};

const ACTIONS: NameConvention = {
  what: "action",
  harm: "every request to that route fails",
  declaredIn: /(^|\/)\w+Controller\.php$/,
  names: (text, path) =>
    namesIn(text, /\bfunction (?<name>\w+)/g).map((name) => `${/(\w+)\.php$/.exec(path)?.[1]}@${name}`),
  usedIn: /(^|\/)routes\/.*\.php$/,
  use: /\b(?<owner>\w+Controller)(?:@|::class, *["'])(?<name>\w+)["']/g,
  maker: /^\s+use [A-Z]|\bextends (?!Controller\b)/,
};

const LANGUAGE_FILES: NameConvention = {
  ...TRANSLATIONS,
  declaredIn: /(^|\/)lang\/en(_US)?\/\w+\.php$/,
  names: (text, path) =>
    namesIn(text, /^(?: {4}|\t)["'](?<name>[\w.-]+)["'] *=>/gm).map((key) => `${/(\w+)\.php$/.exec(path)?.[1]}.${key}`),
};

export const companions: Companions = {
  names: [ROUTE_NAMES, ACTIONS, LANGUAGE_FILES],
  models: [
    {
      declaredIn: /\.php$/,
      sign: /ORM\\Entity\b/,
      model: /^(?:final )?class (?<name>\w+)/gm,
      column: /(?<definition>ORM\\Column\b[^$;]{0,400})\$(?<name>\w+)/g,
      columnAlias: /\bname[:=] ?["']`?(?<name>\w+)/g,
      isMigrationOf: (migration) => /migrations\/Version\w+\.php$/i.test(migration),
      advice: "Run `doctrine:migrations:diff` and commit the migration that it writes.",
    },
  ],
};
