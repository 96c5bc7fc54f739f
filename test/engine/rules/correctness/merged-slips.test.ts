import { changeCases } from "../../../support/change-cases.ts";

const actions = (last) => ({
  "a.php": `<?php\nfunction a($req) { return $req->id; }\nfunction b() { return $req->id; }\nfunction c($request) { return ${last}->id; }\n`,
});
changeCases("unknown-name", {
  faulty: [["a slip that the file has made before", actions("$request"), actions("$req"), { line: 4 }]],
  safe: [["the earlier slip", actions("$req"), actions("$request")]],
});

const copy = (step, end) => ({ "a.py": `def copy(pet):\n    twin = dict()\n    twin.${step}(pet)\n${end}` });
changeCases("missing-return", {
  faulty: [
    [
      "a value that is filled and dropped",
      copy("update", "    return twin\n"),
      copy("update", ""),
      { severity: "Medium" },
    ],
  ],
  safe: [["a value that is put to work", copy("send", "    return twin\n"), copy("send", "")]],
});

const pad = (wait, more = {}) => ({
  "a.js": `export async function size(pad) {\n  const all = ${wait}pad.load(1);\n  return all.text;\n}\n`,
  ...more,
});
const BUILDER = {
  "b.js":
    "export async function all() {\n  const a = await Pet.query();\n  const b = await Pet.query();\n  return [a, b];\n}\n",
};
const loader = (modifier) => ({ "b.js": `export class Pad {\n  ${modifier}load(n) { return n; }\n}\n` });
changeCases("floating-promise", {
  faulty: [["an await that is lost, on any object", pad("await "), pad(""), { line: 2, severity: "Medium" }]],
  safe: [
    [
      "a builder that others await as it is",
      BUILDER,
      { "c.js": "export const some = async () => await Pet.query().whereIn(1);\n" },
    ],
    ["a function that is made synchronous", pad("await ", loader("async ")), pad("", loader(""))],
  ],
});

const START = { "README.md": "# Shop\n" };
const style = (field, other) => ({
  "a.js": `export function wrap(style) {\n  const inputSuffix = style.${field} || "";\n  const outputSuffix = style.output_suffix || "";\n  return [inputSuffix, outputSuffix, style.${other}];\n}\n`,
});
changeCases("copy-slip", {
  faulty: [["a neighbour's field", START, style("output_suffix", "input_suffix"), { line: 2 }]],
  safe: [["one field for two names, where there is no other", START, style("output_suffix", "prefix")]],
});

const reader = (first) => ({
  "a.py": `def read(path):\n    ${first}\n    try:\n        with open(path) as file:\n            pages = parse(file)\n    except Exception as error:\n        print(error)\n    return pages\n\ndef parse(file):\n    return file\n`,
});
changeCases("unset-variable", {
  faulty: [["a value that a failed `with` leaves out", START, reader("pass"), { line: 8 }]],
  safe: [["a first value", START, reader("pages = []")]],
});
