import { isSpelt } from "../../../code/flow/spellings.ts";
import { rootOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Node } from "../../../code/syntax/nodes.ts";
import { enclosing, receiverOf, simpleName, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isTestCode } from "../../../code/syntax/test-code.ts";
import { commentAt } from "../../../code/syntax/usage.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import type { CodeRule } from "../rule.ts";

const PARSES = /^(parse|from_str|from_str_radix|from_slice|from_reader|from_utf8)$/;
const READS =
  /(^|\.)(env\.var|fs\.\w+|File\.(open|create)|TcpStream\.connect|reqwest\.(blocking\.)?get)$|\.(read_line|read_to_string|read_to_end|read_exact)$/;
/** Stopping with a message is how a program refuses to start. */
const STARTS_UP = /^(main|from_env|init\w*|setup\w*)$/;

const TEST_HEADING = /\bmod \w*tests?\b|\bfn (?!main\b)\w+\(\) *\{/;

function isFixed(node: Node | null | undefined): boolean {
  const root = node && rootOf(node);
  return (
    root?.kind === "literal" ||
    (root?.kind === "name" && /^([A-Z][A-Z\d_]+|(include_str|include_bytes|env|concat)!)$/.test(root.name))
  );
}

function takesInput(call: Call, source: Source): boolean {
  if (PARSES.test(simpleName(call) ?? "")) return !isFixed(call.args[0] ?? receiverOf(call));
  return isSpelt(source, call, READS);
}

/** A hunk may lie in the file's test module, whose mark is out of view. Its heading or an assertion gives that away. */
function mayBeTest(source: Source, { diff }: ChangedFile): boolean {
  const line = source.lineAt(0);
  const heading = diff.hunks.find(({ newStart, oldStart }) => newStart === line || oldStart === line)?.section ?? "";
  return TEST_HEADING.test(heading) || /\bassert(_\w+)?!/.test(source.text);
}

export const unwrapOnInput: CodeRule = {
  id: "unwrap-on-input",
  summary: "`unwrap` or `expect` panics when parsing, I/O or the environment fails.",
  severity: "Medium",
  confidence: 80,
  effort: "S",
  topics: [{ words: /\bunwrap\b/, rank: 3 }],
  cleanCode: "G26",
  lintedAs: ["unwrap_used", "expect_used"],
  habit: true,
  *check({ source, show, file }) {
    if (!source.whole && mayBeTest(source, file)) return;
    for (const call of source.all("call")) {
      const method = simpleName(call);
      const receiver = method === "unwrap" || method === "expect" ? receiverOf(call) : null;
      const fallible = receiver && unwrapped(receiver);
      if (fallible?.kind !== "call" || !takesInput(fallible, source) || isTestCode(source, call)) continue;
      const func = enclosing(call, "function");
      const startsUp = STARTS_UP.test(func?.id?.name ?? "");
      if ((startsUp && method === "expect") || commentAt(source, call) !== "") continue;
      yield {
        at: call,
        title: `\`${method}\` panics when ${show(fallible)} fails`,
        detail:
          "Whether it fails depends on input that this code does not control, and the caller gets no error to handle.",
        severity: startsUp || method === "expect" ? "Low" : "Medium",
      };
    }
  },
};
