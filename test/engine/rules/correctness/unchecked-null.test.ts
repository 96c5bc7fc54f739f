import { editCases } from "../../../support/edit-cases.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { java, py, ts } from "../in-function.ts";

ruleCases("unchecked-null", {
  faulty: [
    ["a default", "a.py", "def read(query=None):\n    »return send(query.dump())"],
    ["a test after the use", ...ts("const pet = input.find(isOld);\n»log(pet.name);\nif (!pet) return;")],
    ["a test after a chain", ...py("»pet = given.first().to_dict()\nif not pet:\n    return {}")],
    ["a test the wrong way round", ...java("»return a == null && a.isEmpty();")],
  ],
  safe: [
    ["a receiver of a signal", "a.py", "def greet(sender, user=None, **kwargs):\n    return send(user.name)"],

    ["a checked default", "a.py", "def read(query=None):\n    return send(query.dump() if query else None)"],
    ["a filled default", "a.py", "def read(query=None):\n    query = query or Query()\n    return query.dump()"],
    ["an optional access", ...ts("const pet = input.find(isOld);\nlog(pet?.name);\nif (!pet) return;")],
  ],
});

const caller = (name, test) => `def ${name}(key):\n    pet = Pets.get_by_id(key)\n${test}    return pet.name\n`;
const TEST = "    if not pet:\n        return None\n";
const withCallers = (test) => ({
  "old.py": ["a", "b", "c"].map((name) => caller(name, test)).join("\n"),
  "new.py": `import os\n⟦→${caller("d", "")}⟧`,
});

editCases("unchecked-null", {
  faulty: [
    ["a test that is removed", { "a.py": caller("a", `⟦${TEST}⟧`) }, { line: 3 }],
    [
      "the one caller that does not test",
      withCallers(TEST),
      { evidence: [{ file: "old.py" }, {}, {}, { file: "new.py" }] },
    ],
  ],
  safe: [
    [
      "a test that a stricter signature makes needless",
      { "a.py": caller("a", `⟦${TEST}⟧`), "pets.py": "def get_by_id(key) -> Pet⟦ | None⟧:\n    return load(key)\n" },
    ],

    ["a test that a throwing helper takes over", { "a.py": caller("a", `⟦${TEST}→    abort_unless(pet, 404)\n⟧`) }],
    ["a result that nobody tests", withCallers("")],
  ],
});

ruleCases("unchecked-null", {
  faulty: [
    ["a field of what was not found", ...py("pet = find(given)\nif not pet:\n    »log(pet.owner_id)")],
    ["the branch for a missing value", ...ts("if (input !== null) save(input);\nelse »log(input.name);")],
    [
      "a result before its error",
      "a.js",
      "read(path, (err, rows) => {\n  »log(rows.length);\n  if (err) return done(err);\n});",
    ],
  ],
  safe: [
    [
      "an empty list and a failed response",
      ...py(
        "if not pets:\n    log(pets.name)\nif not response:\n    log(response.status_code)\nif not pet:\n    pet.append(1)",
      ),
    ],
    [
      "a result after its error",
      "a.js",
      "read(path, (err, rows) => {\n  if (err) return done(err);\n  log(rows.length);\n});",
    ],
  ],
});
