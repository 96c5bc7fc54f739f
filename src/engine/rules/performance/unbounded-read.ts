import { spellingsOf } from "../../../code/flow/spellings.ts";
import { callsOf, namesAlong } from "../../../code/syntax/library-calls.ts";
import type { Call, Func, Node } from "../../../code/syntax/nodes.ts";
import { enclosing, receiverOf, simpleName, stringValue, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { hasText, soleValue, wholeChain } from "../../../code/syntax/usage.ts";
import { code, wordsOf } from "../../../shared/wording.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { isOneOff } from "../surroundings.ts";
import { sqlOf } from "./sql-text.ts";

const SIZE_LIMIT =
  /limit|(?<!::)max|content.?length|\.(size|length|Length)\s*>|\.take\(|\bsize\b[^\n]{0,4}>|too.?large|bounded|\b413\b/i;
const UPLOAD = /file|upload/i;
const ROW_LIMIT =
  /\b(limit|take|first|top|paginate|slice)\s*[(:=]|setMaxR|fetchmany|fetch_?size|yield_per|\.(iterator|cursor)\(\)\s*[:)]|find_each|in_batches/i;
const NARROWS = /^(where\w*|filter\w*|limit|take|first|count\w*|cursor|stream|iterate|iterator|batchSize|exists)$/i;
const GATHERS = /fetch_?all|\.(push|append|add|Add|concat)\(|\bappend\(|\+= *(chunk|data|c\b|d\b)|\[\] *=/i;
const WHOLE_TABLE =
  /^\s*select\s+(?!top\b|distinct\b)[\w\s.,*"`]+?\s+from\s+([\w."`]+)(\s+\w+)?(\s+order\s+by\s+[\w.]+(\s+(asc|desc))?(\s*,\s*[\w.]+(\s+(asc|desc))?)*)?\s*;?\s*$/i;
const GROWING =
  /^(event|log|audit|order|message|transaction|payment|invoice|customer|record|reading|measurement|metric|entr(y|ie)|histor(y|ie)|session|comment|post|notification|activit(y|ie)|view|click|shipment|ticket|subscriber)s?$/;
const SMALL =
  /^(countr(y|ie)|currenc(y|ie)|role|setting|config|categor(y|ie)|status(e)?|type|language|locale|plan|permission|flag|migration|region|tag|timezone|version|schema|master|tier|department)s?$/;

/** The named function around a node, if all of it is in view. A limit may be set anywhere in it. */
function homeOf(source: Source, node: Node): Node | null {
  let home: Func | null = enclosing(node, "function");
  while (home && !home.id && enclosing(home, "function")) home = enclosing(home, "function");
  if (home) return source.isComplete(home) ? home : null;
  return source.whole ? source.root : null;
}

/** What a stream goes by, and the streams that it is wrapped around. */
function streamNames(source: Source, expression: Node, depth = 0): string[] {
  const node = unwrapped(expression);
  const value = soleValue(source, node);
  const own = spellingsOf(source, node).map((spelling) =>
    node.kind === "call" && node.form !== "new" ? `${spelling}()` : spelling,
  );
  const isWrapper =
    value.kind === "call" &&
    depth < 3 &&
    (value.form === "new" || /^(new|NewReader|lines|fopen)$/.test(simpleName(value) ?? ""));
  const inner = isWrapper ? (value.args[0] ?? receiverOf(value)) : null;
  return [...own, stringValue(value) ?? "", ...(inner ? streamNames(source, inner, depth + 1) : [])];
}

function drained(at: Node, streams: Array<Node | null | undefined>, { source, show }: CodeContext): CodeHit | null {
  const { incoming, remote } = source.language.library.reads;
  const from = (pattern?: RegExp): Node | null | undefined =>
    pattern && streams.find((stream) => stream && streamNames(source, stream).some((name) => pattern.test(name)));
  const stream = from(incoming) ?? from(remote);
  const home = stream && homeOf(source, at);
  if (!stream || !home || hasText(source, home, SIZE_LIMIT)) return null;
  const isPiecewise = at.kind === "loop" || simpleName(at) === "on";
  if (isPiecewise && !hasText(source, at, GATHERS)) return null;
  return {
    at,
    // An upload has been taken in whole by then, under the server's own limit.
    severity: from(incoming) && !UPLOAD.test(source.textOf(stream)) ? undefined : "Low",
    title: `All of ${show(stream)} is read into memory with no limit`,
    detail: `The sender decides how long ${show(stream)} is, and nothing here caps it, so one very large body can use up the process's memory.`,
  };
}

function wholeTable(call: Call, table: string, { source, show }: CodeContext): CodeHit | null {
  const words = wordsOf(table);
  const home = homeOf(source, call);
  if (!home || words.some((word) => SMALL.test(word)) || hasText(source, home, ROW_LIMIT)) return null;
  if (
    namesAlong(wholeChain(call))
      .slice(namesAlong(call).length)
      .some((name) => NARROWS.test(name) && !/^(filter|stream)$/.test(name))
  )
    return null;
  return {
    at: call,
    severity: words.some((word) => GROWING.test(word)) ? undefined : "Low",
    confidence: 70,
    title: `Every row of ${code(table)} is loaded at once`,
    detail: `${show(call.callee)} has no filter and no limit, so its memory and time grow with the table.`,
    fix: "Filter or aggregate in the query, or read a page or a batch at a time.",
  };
}

function* tables(context: CodeContext): Iterable<CodeHit | null> {
  const { source } = context;
  const { tables: loaders, buffered } = source.language.library.reads;
  for (const [call] of callsOf(source, loaders)) {
    const subject =
      /[A-Za-z]\w*(?=\.objects|::|[rR]epo)|(?<=\(["'&]?)\w+(?=["']?\))|(?<=(db|prisma|ontext)\.)\w+(?=\.)|^[A-Z]\w*/.exec(
        source.textOf(call).slice(0, 1000),
      )?.[0];
    yield wholeTable(call, context.change.mask(subject ?? namesAlong(call).at(-2) ?? ""), context);
  }
  if (!hasText(source, source.root, /select\s/i)) return;
  for (const call of source.all("call")) {
    const sql = /query|exec|fetch|select|sql|prepare|^(all|any|many|get_results|\w*Command)$/i.test(
      simpleName(call) ?? "",
    )
      ? sqlOf(source, call)
      : null;
    const table = sql && sql.length < 2000 ? WHOLE_TABLE.exec(sql.replace(/\s+/g, " "))?.[1] : null;
    const isHeld = buffered?.test(simpleName(call) ?? "") || hasText(source, homeOf(source, call) ?? call, GATHERS);
    if (table && isHeld) yield wholeTable(call, context.change.mask(table), context);
  }
}

export const unboundedRead: CodeRule = {
  id: "unbounded-read",
  summary: "A whole request body or a whole table is read into memory with no limit.",
  severity: "Medium",
  confidence: 75,
  effort: "S",
  source: "CWE-770",
  check(context) {
    const { source, file } = context;
    const { drains } = source.language.library.reads;
    if (isOneOff(file.path)) return [];
    const pieces = source
      .all("loop")
      .filter(({ iterable, start }) => iterable && source.text.startsWith("for await", start));
    return [
      ...Array.from(callsOf(source, drains), ([call]) => drained(call, [receiverOf(call), call.args[0]], context)),
      ...pieces.map((loop) => drained(loop, [loop.iterable], context)),
      ...tables(context),
    ].filter((hit) => hit !== null);
  },
};
