import { markedCases } from "../../../support/marked-changes.ts";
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

const options = (line) =>
  `def f(config):\n    if "year" in config:\n        use(config["year"])\n    if "tags" in config:\n${line}\n`;
const closing = (between, last) =>
  `package a\nfunc f() error {\n\terr := save()\n\tif err != nil {\n\t\treturn err\n\t}\n${between}\tif closeErr := done(); closeErr != nil {\n${last}\n\t}\n\treturn nil\n}\n`;
ruleCases("copy-slip", {
  faulty: [
    ["a branch that reads its neighbour's key", "a.py", options('»        use(config["year"])')],
    ["another value than the one looked for", "a.php", "<?php\nif (!in_array($item, $all)) {\n»  $all[] = $row;\n}\n"],
    ["an error that is known to be nil", "a.go", closing("", "»\t\treturn err")],
  ],
  safe: [
    [
      "a move that is turned round for a negative amount",
      "a.rb",
      "def f(n, from, to)\n  if n.negative?\n    move(from: to, to: from)\n  end\nend\n",
    ],
    ["a branch that reads both keys", "a.py", options('        use(config["year"], config["tags"])')],
    ["a value that is added to another list", "a.php", "<?php\nif (!in_array($item, $seen)) {\n  $all[] = $row;\n}\n"],
    ["an error that is set again", "a.go", closing("\terr = flush()\n", "\t\treturn err")],
  ],
});

const stored = (last) =>
  `== a.py\ndef f(account):\n    if not account:\n-        account = make()\n+        result = make()\n    return ${last}`;
markedCases("copy-slip", {
  faulty: [["an assignment that goes to another name", stored("account"), { line: 3 }]],
  safe: [["a new name that is read", stored("account or result")]],
});

ruleCases("copy-slip", {
  faulty: [
    [
      "a copied branch for a field",
      "a.php",
      "<?php\nfunction f($q) {\n  if ($q->start !== null) {\n    $all[] = 'year >= '.$q->start;\n  }\n  if ($q->end !== null) {\n    »$all[] = 'year <= '.$q->start;\n  }\n  return $all;\n}",
    ],
    [
      "a loop that adds to its own variable",
      "a.php",
      "<?php\nfunction f($given) {\n  $tags = [];\n  foreach ($given as $tag) {\n    »$tag[] = trim($tag);\n  }\n  return $tags;\n}",
    ],
    [
      "two swapped values beside two that are right",
      "a.js",
      "function f(search) {\n  »draw({ startDate: search.to, endDate: search.from });\n  list({ startDate: search.from, endDate: search.to });\n}",
    ],
    ["a value indexed by itself", "a.py", "def f(reasons, reason):\n    »reason[reason].append(1)"],
  ],
  safe: [
    [
      "a loop that adds to each row and keeps it",
      "a.py",
      "def f(given):\n    rows = []\n    for row in given:\n        row.append(1)\n        rows.append(row)\n    return rows",
    ],
    ["a type that is its own argument", "a.py", "Trades = list[list]"],
    ["keys that differ in their spaces", "a.js", "const blocks = { 'x ': 1, ' x': 2 };"],
    [
      "a query for messages both ways round",
      "a.php",
      "<?php\nfunction f($dm) {\n  return Message::where(['to_id' => $dm->to_id])->orWhere(['to_id' => $dm->from_id, 'from_id' => $dm->to_id]);\n}",
    ],
    [
      "a query for the reverse of a relation",
      "a.py",
      "def f(block):\n    return Blocks.objects.filter(subject=block.target_user, target_user=block.subject)",
    ],
  ],
});

ruleCases("copy-slip", {
  faulty: [
    [
      "a variable named for the tested key and set from another",
      "a.py",
      'def f(config):\n    if "tags" in config:\n        »tags = config["category"]\n        use(tags)',
    ],
  ],
  safe: [
    [
      "a key that is read under its own name",
      "a.py",
      'def f(config):\n    if "tags" in config:\n        category = config["category"]\n        use(category)',
    ],
  ],
});
