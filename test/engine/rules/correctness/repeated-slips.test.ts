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
