import type { BuiltIns } from "../../code/syntax/built-ins.ts";

export const builtIns: BuiltIns = {
  members: `length prototype constructor includes indexOf lastIndexOf startsWith endsWith toLowerCase toUpperCase toString
    toFixed toISOString toLocaleString substring replace replaceAll split slice splice concat filter forEach reduce every
    findIndex reverse unshift isArray entries values assign stringify parse floor random resolve reject finally catch
    hasOwnProperty getTime getFullYear addEventListener removeEventListener preventDefault stopPropagation querySelector
    querySelectorAll getElementById createElement appendChild getAttribute setAttribute classList innerHTML textContent
    message status headers params exports existsSync readFile readFileSync writeFile writeFileSync`,
  foreign: {
    startWith: "startsWith",
    endWith: "endsWith",
    toLowerString: "toLowerCase",
    existSync: "existsSync",
    getElementByID: "getElementById",
  },
  strayTargets: { "module.export": "exports" },
  types: [
    {
      name: "An array",
      made: /^\[/,
      lacks: {
        include: "includes",
        contains: "includes",
        has: "includes",
        size: "length",
        count: "length",
        append: "push",
        add: "push",
        each: "forEach",
      },
    },
    {
      name: "A string",
      made: /^["'`]/,
      lacks: { include: "includes", contains: "includes", size: "length", strip: "trim", push: "concat" },
    },
    {
      name: "A set",
      made: /^new Set\b/,
      lacks: { length: "size", includes: "has", contains: "has", push: "add", remove: "delete" },
    },
    {
      name: "A map",
      made: /^new Map\b/,
      lacks: { length: "size", includes: "has", contains: "has", put: "set", add: "set", remove: "delete" },
    },
  ],
  pure: /^(trim(Start|End)?|to(Lower|Upper)Case|pad(Start|End)|substring|toFixed|toSorted|toReversed)$/,
  template: { opens: /^["']/, hole: /(?<![\\$])\$\{([a-zA-Z_]\w*)[\w.]*\}/, fix: "Put the text in backticks." },
  uncallable: /^(node:)?(child_process|fs|fs\/promises|path|os|url|util|crypto|https?|net|zlib)$/,
  plainValues: /^(process\.(env|argv|platform|pid|versions?|std(in|out|err))|path\.(sep|delimiter)|os\.EOL|Math\.PI)$/,
  unbinds: /^(forEach|map|filter|find|findIndex|some|every|flatMap|reduce|sort|then|catch|finally)$/,
  methodsAreValues: true,
  constant: "const",
};
