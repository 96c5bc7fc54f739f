import type { BuiltIns } from "../../code/syntax/built-ins.ts";
import { MODULE_MEMBERS } from "./module-members.ts";

export const builtIns: BuiltIns = {
  members: `append extend insert remove startswith endswith replace format encode decode lower upper strip split splitlines
    isdigit items values update setdefault exists makedirs dirname basename abspath environ getenv strftime strptime
    isoformat timedelta loads dumps warning exception getLogger status_code headers content objects filter`,
  foreign: { startwith: "startswith", endwith: "endswith", toLowerCase: "lower", toUpperCase: "upper", has_key: "in" },
  types: [
    {
      name: "A list",
      made: /^(\[|list\()/,
      lacks: { push: "append", add: "append", length: "len()", contains: "in", join: "", items: "", get: "" },
    },
    { name: "A set", made: /^set\(/, lacks: { append: "add", push: "add", extend: "update", length: "len()" } },
    {
      name: "A dict",
      made: /^(\{\}|dict\()/,
      lacks: { append: "update", add: "update", iteritems: "items", itervalues: "values", remove: "pop" },
    },
    { name: "A string", made: /^f?["']/, lacks: { trim: "strip", contains: "in", length: "len()", append: "" } },
  ],
  strayMembers: {
    ...Object.fromEntries(
      ["exists", "isdir", "isfile", "join", "basename", "dirname", "abspath"].map((name) => [
        `os.${name}`,
        `os.path.${name}`,
      ]),
    ),
    "os.sleep": "time.sleep",
    "os.exit": "sys.exit",
    "os.argv": "sys.argv",
    "os.env": "os.environ",
    "os.cwd": "os.getcwd",
    "os.mkdirs": "os.makedirs",
    "sys.args": "sys.argv",
    "sys.environ": "os.environ",
    "sys.sleep": "time.sleep",
  },
  modules: MODULE_MEMBERS,
  pure: /^([lr]?strip|lower|upper|capitalize|casefold|remove(pre|suf)fix)$/,
  inPlace: /^(sort|reverse|append|extend|insert|update|add)$/,
  formatsByOperator: true,
  template: {
    opens: /^["'](?!"")/,
    hole: /(?<![{$\\])\{([a-zA-Z_]\w+)[\w.]*\}(?!\})/,
    fix: "Put an `f` before the opening quote.",
  },
  uncallable:
    /^(datetime|time|pprint|glob|copy|random|decimal|uuid|queue|getpass|socket|fnmatch|gettext|array|os\.path)$/,
  plainValues:
    /^(os\.(environ|name|sep|linesep)|sys\.(argv|path|platform|version(_info)?|modules|executable|std(in|out|err))|math\.(pi|e|inf))$/,
  redefines: true,
  likeVariables: /^(min|max|sum|len|id|round|abs|range|next|input|hash|dir|filter|format|type|iter|all|any|super)$/,
  typesLikeVariables: /^(str|int|list|dict|set|bytes|object)$/,
  routeHole: /(?:<(?:\w+:)?|\{)(\w+)(?::\w+)?[>}]/g,
  unbindsCaught: true,
  passesSelf: true,
  methodsAreValues: true,
};
