import { newFile } from "../../support/diffs.ts";

/** Ten lines, light enough that a thousand are parsed as one file. One function in `faultEvery` has a SQL injection. */
function route(n, faultEvery) {
  const query =
    n % faultEvery === 0
      ? `"SELECT id FROM t${n} WHERE a = " + req.query.a`
      : `"SELECT id FROM t${n} WHERE a = $1", [req.query.a]`;
  return `/**
 * Route ${n}.
 *
 * Lists the ids.
 */
async function r${n}(req) {
  // By a.
  return db.query(${query});
}

`;
}

/** 10,000 added lines, spread evenly over the files. */
export function longDiff(files, faultEvery) {
  const each = 1000 / files;
  return Array.from({ length: files }, (_, file) =>
    newFile(
      `src/routes/part${file}.ts`,
      Array.from({ length: each }, (_, n) => route(file * each + n, faultEvery)).join(""),
    ),
  ).join("");
}
