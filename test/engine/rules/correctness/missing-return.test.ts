import { changeCases } from "../../../support/change-cases.ts";
import { editCases } from "../../../support/edit-cases.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { go, java, py, rb, ts } from "../in-function.ts";

ruleCases("missing-return", {
  faulty: [
    [
      "a refusal",
      ...ts("if (!input) {\n»res.status(403).send('no');\n}\nres.json(input);"),
      { replacement: { text: "return res.status(403).send('no');" } },
    ],
    [
      "an error page",
      ...go('if r == nil {\n»http.Error(w, "no", 400)\n}\nrows := load(r)\nreturn rows', 'import "net/http"'),
    ],
    ["a redirect", ...rb("unless given\n»redirect_to root_path\nend\nrender :show")],
    ["a callback", "src/a.js", "function run(err, next) {\nif (err) {\n»next(err);\n}\nnext();\n}"],
    [
      "a callback that is handed on",
      "src/a.js",
      "function run(id, done) {\nif (id) {\n»load(id, done);\n}\ndone();\n}",
    ],
    ["a dropped redirect", ...py("if not given:\n    »redirect('/')\nreturn 1", "from flask import redirect")],
    ["an error that is only made", ...java('if (a) {\n»new IllegalStateException("no");\n}\nreturn a;')],
  ],
  safe: [
    ["a return", ...ts("if (!input) {\nres.sendStatus(403);\nreturn;\n}\nres.json(input);")],
    ["two branches", ...ts("if (!input) res.sendStatus(403);\nelse res.json(input);\nlog(input);")],
    ["work after an answer", ...ts("if (input) {\nres.sendStatus(202);\n}\nconst done = await work();")],
  ],
});

const find = (body) => ({
  "a.py": `def find(name):\n    pet = lookup(name)\n    if pet:\n        log.info(pet.id)\n${body}    return None`,
});

editCases("missing-return", {
  faulty: [
    [
      "a call that is no longer returned",
      find("        ⟦return ⟧show(pet)\n"),
      { replacement: { text: "        return show(pet)" } },
    ],
    ["a result that is now only logged", find("⟦        return pet\n⟧"), { line: 5 }],
  ],
  safe: [["a result that is used in another way", find("        ⟦return pet→keep(pet)⟧\n")]],
});

const runner = (statement) => ({ "run.js": `export async function runReply(job) {\n  ${statement}\n}\n` });
const caller = (statement) => ({
  ...runner("return await job.go();"),
  "b.js": `export async function f(r) {\n  ${statement}\n}\n`,
});

changeCases("missing-return", {
  faulty: [["a result that a caller takes", caller("r.text = await r.runReply(1);"), runner("job.go();"), { line: 2 }]],
  safe: [["a result that nobody takes", caller("await r.runReply(1);"), runner("job.go();")]],
});

const guarded = (exit, rest = "get(msg.url.trim());") => ({
  "a.js": `function f(msg) {\n  if (!msg.url) {\n    warn("no url");\n${exit}  }\n  ${rest}\n}\n`,
});
const RETURNS = "    return;\n";
const python = (exit) => ({ "a.py": `def f(row):\n    if row is None:\n        warn()\n${exit}    row.save()\n` });

changeCases("missing-return", {
  faulty: [
    [
      "a guard that no longer leaves",
      guarded(RETURNS),
      guarded(""),
      { title: "The function now goes on without `msg.url`" },
    ],
    ["the same in Python", python("        return\n"), python(""), { file: "a.py" }],
  ],
  safe: [
    ["code that now does without the value", guarded(RETURNS), guarded("", "get(msg.url?.trim());")],
    ["code that never needed the value", guarded(RETURNS, "get(msg);"), guarded("", "get(msg);")],
  ],
});

const branches = (end) =>
  `def f(host):\n    if host:\n        user = make(host)\n    else:\n        user = find()\n${end}`;

ruleCases("missing-return", {
  faulty: [["a result that one branch returns", "a.py", branches("        return »user")]],
  safe: [["a result that is returned after both", "a.py", branches("    return user")]],
});

const guards = (last) =>
  `def allows(event):\n    if event.old:\n        log.info("Rejecting an old event")\n        return False\n    if event.far:\n        log.info("Rejecting a far event")\n        return False\n    if event.big:\n        ${last}\n    return True`;

ruleCases("missing-return", {
  faulty: [["one guard among like ones that runs on", "a.py", guards('»log.info("Rejecting a big event")')]],
  safe: [["a branch that says something else", "a.py", guards('log.info("Accepting a big event")')]],
});
