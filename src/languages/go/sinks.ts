import { isSpelt } from "../../code/flow/spellings.ts";
import type { FlowTable } from "../../code/flow/table.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { simpleName } from "../../code/syntax/shapes.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";
import { mayBeText, startsWithText } from "../arguments.ts";

const DATABASE =
  /((^|\.)(db|tx|txn|conn|pool|database|dbx|gormDB|\w*(DB|Db|Pool))|\b(sql|sqlx|gorm|pgx|pgxpool)\.(DB|Tx|Conn|Pool))(\(\))?/
    .source;
const onDatabase = (methods: string): RegExp => new RegExp(`${DATABASE}(\\.\\w+\\(\\))*\\.(${methods})$`);
const QUERIES = "(Must|Named)?(Query|QueryRow|Exec|Prepare)x?";

/** pgx gives its methods the names of database/sql's, with a context before the text. */
function startsWithContext({ args: [first] }: Call): boolean {
  return first !== undefined && /^(c|\w*[cC]tx|\w*[cC]ontext|Background|TODO)$/.test(simpleName(first) ?? "");
}

function writesToClient({ args: [writer] }: Call, source: SyntaxTree): boolean {
  return (
    writer !== undefined &&
    isSpelt(source, writer, /^(w|rw|http\.ResponseWriter)$|\.(Writer|Response)$/) &&
    !isSpelt(source, writer, /^(io|bufio|csv)\./)
  );
}

export const sinks: FlowTable["sinks"] = {
  sql: [
    { pattern: onDatabase(`${QUERIES}Context`), argument: [1] },
    { pattern: onDatabase("(Get|Select)Context"), argument: [2] },
    { pattern: onDatabase(QUERIES), argument: [1], when: startsWithContext },
    { pattern: onDatabase(`${QUERIES}|Raw`), argument: [0] },
    { pattern: onDatabase("Where|Or|Not|Having|Joins|Select"), argument: [0], when: startsWithText },
    { pattern: onDatabase("Order|Group"), argument: [0], when: (call) => mayBeText(call.args[0]) },
    // GORM reads a string after the destination as a condition, unless it is a number.
    { pattern: onDatabase("First|Last|Take|Find"), argument: [1], when: (call) => mayBeText(call.args[1]) },
    { pattern: /^(gorm|sq|squirrel)\.Expr$|^goqu\.L$/, argument: [0] },
    { pattern: /^(sq|squirrel)\..*\.(Where|Having|OrderBy|GroupBy)$/, argument: [0], when: startsWithText },
    { pattern: new RegExp(`\\.${QUERIES}Context$`), argument: [1], ambiguous: true },
    { pattern: /\.(Get|Select)Context$/, argument: [2], ambiguous: true },
    { pattern: new RegExp(`\\.${QUERIES}$`), argument: [1], ambiguous: true, when: startsWithContext },
    { pattern: new RegExp(`\\.(${QUERIES}|Raw|Where)$`), argument: [0], ambiguous: true },
    { pattern: /\.(Get|Select)$/, argument: [1], ambiguous: true },
  ],
  shell: [{ pattern: /^(ssh\.Session|\w*\.NewSession\(\))\.(Run|Start|Output|CombinedOutput)$/, argument: [0] }],
  code: [
    {
      pattern:
        /\.(RunString|DoString|LoadString)$|^(otto\.New\(\)|interp\.New\(\)|tengo)\.(Run|Eval|NewScript)$|^vm\.(Run|Eval)$/,
      argument: [0],
    },
    { pattern: /\.RunScript$/, argument: ["*"] },
    { pattern: /template\.New\(\)(\.\w+\(\))*\.Parse$/, argument: [0], inputOnly: true },
  ],
  html: [
    { pattern: /^(html\/)?template\.(HTML|HTMLAttr|JS|URL)$|^templ\.Raw$/, argument: [0] },
    { pattern: /^text\/template\..*\.Execute(Template)?$/, argument: [-1], contentType: "html", when: writesToClient },
    {
      pattern: /^(fmt\.Fprint(f|ln)?|io\.WriteString)$/,
      argument: ["..."],
      contentType: "sniffed",
      when: writesToClient,
    },
    {
      pattern: /(^(w|rw|http\.ResponseWriter)|\.(Writer|Response\(\)))\.Write(String)?$/,
      argument: [0],
      contentType: "sniffed",
    },
    // Echo's takes the page itself; Gin's, with three arguments, the name of a template.
    { pattern: /^(c|ctx|echo\.Context)\.HTML(Blob)?$/, argument: [1], when: ({ args }) => args.length === 2 },
    {
      pattern: /^(c|ctx|(gin|echo)\.Context|fiber\.Ctx)(\.\w+\(\))*\.(Data|Blob|Send(String)?)$/,
      argument: [-1],
      contentType: "other",
    },
    { pattern: /^(c|ctx|gin\.Context)\.String$/, argument: ["..."], contentType: "other" },
  ],
  path: [
    { pattern: /^os\.(Rename|Link|Symlink)$/, argument: ["*"] },
    {
      pattern:
        /^(os|ioutil)\.(Open(File)?|Create|(Read|Write)File|ReadDir|Remove(All)?|Mkdir(All)?|Truncate)$|^template\.ParseFiles$/,
      argument: [0],
    },
    {
      pattern: /^(c|ctx|(gin|echo)\.Context|fiber\.Ctx)\.(File|FileAttachment|Attachment|SendFile|Download)$/,
      argument: [0],
    },
    { pattern: /\.(SaveUploadedFile|SaveFile)$/, argument: [1] },
    // It refuses a request whose own path holds `..`, but looks at nothing else.
    { pattern: /^http\.ServeFile$/, argument: [2], unless: /URL\.Path/ },
  ],
  url: [
    { pattern: /^http\.NewRequestWithContext$/, argument: [2] },
    { pattern: /^((retryable)?http\.NewRequest|net\.Dial(Timeout)?)$/, argument: [1] },
    {
      pattern:
        /^(http(\.DefaultClient|\.Client(\(\))?)?|resty\..*|.*\.R\(\).*)\.(Get|Head|Post|PostForm|Put|Delete)$|^httputil\.NewSingleHostReverseProxy$/,
      argument: [0],
    },
    { pattern: /([cC]lient|\.http|^hc)\.(Get|Head|Post|PostForm)$/, argument: [0], ambiguous: true },
  ],
};
