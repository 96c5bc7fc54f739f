import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("no-effect", {
  faulty: [
    ["a comparison", "a.py", "def f(job):\n»    job.state == 3\n    job.save()"],
    ["a trimmed text", "a.js", "function f(name) {\n»  name.trim();\n  return name;\n}"],
    ["the result of a sort", "a.py", "def f(a):\n    items = [a]\n»    ordered = items.sort()\n    return ordered"],
  ],
  safe: [
    ["a method's last expression", "a.rb", "def f(name)\n  name.strip\nend"],
    ["a probe", "a.py", "def f(name):\n    try:\n        name.lower()\n    except AttributeError:\n        return 1"],
    ["a library's sort", "a.py", "def f(cursor):\n    rows = cursor.sort()\n    return rows"],
  ],
});

ruleCases("no-effect", {
  faulty: [
    [
      "an object that lost its `return`",
      "a.py",
      'def f(a):\n    if a:\n        return {"kind": a}\n    else:\n        »{"kind": "none"}',
    ],
    ["a method without brackets", "a.js", "function f(event) {\n  »event.preventDefault;\n  send();\n}"],
  ],
  safe: [
    ["an object that is a method's result", "a.rb", "def f(a)\n  { kind: a }\nend"],
    ["a method that is handed on", "a.js", "function f(file) {\n  after(file.close);\n}"],
  ],
});
