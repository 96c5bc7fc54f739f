import { ruleCases } from "../../../support/rule-cases.ts";
import { php, py, ts } from "../in-function.ts";

ruleCases("copy-slip", {
  faulty: [
    [
      "a setter",
      ...php("$start = a();\n$end = b();\n$given->setStart($start);\n»$given->setEnd($start);"),
      { replacement: { text: "$given->setEnd($end);" } },
    ],
    ["opposites", ...ts("»return { startDate: input.to, endDate: input.from };")],
    ["crossed keywords", ...py("»return link(pool=queue, queue=pool)")],
    ["a copied branch", ...py("if name:\n    add('n', name)\nif city:\n    »add('c', name)")],
    ["a key", ...ts("return {\na: 1,\n»a: 2,\n};")],
    ["defaults that come last", ...ts("»return { ...input, ...DEFAULTS };")],
    ["a blind test", ...ts("»return input.ids.some((id) => isLocal(input.cid));")],
    [
      "a result passed over",
      ...ts("const oldTagIds = input.ids;\nconst newTagIds = [...oldTagIds, 1];\n»save(oldTagIds);"),
    ],
  ],
  safe: [
    ["defaults that come first", ...ts("return { ...DEFAULTS, ...input };")],
    ["a reversal", ...ts("// Reversed.\nreturn { source: input.target, target: input.source };")],
    ["an empty range", ...ts("const start = input.at;\nreturn { start: start, end: start };")],
    [
      "a result that is used later",
      ...ts("const oldTagIds = input.ids;\nconst newTagIds = [...oldTagIds, 1];\nsave(oldTagIds);\nreturn newTagIds;"),
    ],
  ],
});

ruleCases("copy-slip", {
  faulty: [
    [
      "a value set under another name",
      "a.py",
      "def f(cert):\n    ssl = {}\n    if cert:\n        »ssl_args = {'cert': cert}\n    serve(**ssl)",
    ],
  ],
  safe: [
    [
      "two variables that are both read",
      "a.py",
      "def f(cert):\n    ssl = {}\n    if cert:\n        ssl_args = {'cert': cert}\n        log(ssl_args)\n    serve(**ssl)",
    ],
  ],
});
