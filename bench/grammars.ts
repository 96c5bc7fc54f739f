/** A grammar's tables are copied into the parser's Wasm memory, which never shrinks. */
import { newFile } from "../test/support/diffs.ts";
import { post, withWorker } from "./large-inputs.ts";
import { show } from "./measure.ts";

/** Each swallows an error or overflows a buffer, so a finding shows that its grammar has loaded. */
const FILES = {
  "A.kt": "fun a() {\n  try { save() } catch (e: Exception) {\n  }\n}",
  "a.c": "void a(char *line) {\n  gets(line);\n}",
  "a.cpp": "void b() {\n  try { save(); } catch (...) {\n  }\n}",
  "A.swift": "func a() {\n  do { try save() } catch {\n  }\n}",
  "A.cs": "class A {\n  void B() { try { Save(); } catch (Exception) {\n  } }\n}",
  "a.rb": "def a\n  save\nrescue StandardError\nend",
};

export async function benchGrammars() {
  console.log("workerd: six more grammars, after the three of the usual diff");
  const diff = Object.entries(FILES)
    .map(([path, code]) => newFile(path, code))
    .join("");
  await withWorker(async ({ server, liveDuring, rest }) => {
    const { answer } = await post(server, diff);
    const read = new Set(answer.findings.flatMap(({ file, places }) => [file, ...places.map((place) => place.file)]));
    const unread = Object.keys(FILES).filter((path) => !read.has(path));
    if (unread.length > 0) throw new Error(`Nothing was found in ${unread.join(", ")}.`);
    const live = await liveDuring(diff);
    show("live memory before", rest.total, "MB");
    show("live memory during the review", live.total, "MB", 96);
    show("  of which Wasm", live.wasm, "MB");
  });
}
