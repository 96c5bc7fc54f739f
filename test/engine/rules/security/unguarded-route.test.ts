import { expect } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";
import { editCases } from "../../../support/edit-cases.ts";

const NAMES = ["pets", "vets", "bills"];
const routes = (added, guard = "requireLogin, ") => ({
  "src/routes.js": `${NAMES.map((name) => `router.get('/${name}', ${guard}${name});\n`).join("")}⟦→${added}⟧`,
});
const views = (added) => ({
  "shop/views.py": `${NAMES.map((name) => `@login_required\ndef ${name}(request):\n    return page(request)\n\n`).join("")}⟦→${added}⟧`,
});

editCases("unguarded-route", {
  faulty: [
    [
      "a route",
      routes("router.delete('/pets/:id', drop);"),
      { line: 4, evidence: [{ line: 1 }, { line: 2 }, { line: 3 }, { line: 4 }] },
    ],
    ["a view", views("def drop(request, pk):\n    Pet.objects.get(pk=pk).delete()")],
  ],
  safe: [
    [
      "a read beside guarded writes",
      {
        "src/routes.js": `${NAMES.map((name) => `router.post('/${name}', requireAdmin, ${name});\n`).join("")}⟦→router.get('/prices', prices);⟧`,
      },
    ],

    ["a guarded route", routes("router.delete('/pets/:id', requireAdmin, drop);")],
    ["a route that is open by nature", routes("router.post('/login', enter);")],
    ["a route that says so", routes("// Public.\nrouter.get('/prices', prices);")],
    ["open siblings", routes("router.delete('/pets/:id', drop);", "")],
    ["a helper", views("def page(request):\n    return Pet.objects.first()")],
  ],
});

const router = (name, guard) => ({
  [`routes/${name}.js`]: `router.post('/${name}', ${guard}add);\nrouter.put('/${name}/:id', ${guard}edit);\n`,
});
const FOLDER = { ...router("pets", "requireLogin, "), ...router("vets", "requireLogin, ") };
const BILLS = { "routes/bills.js": "router.delete('/bills/:id', drop);\n" };

changeCases("unguarded-route", {
  faulty: [
    [
      "a route in a file of its own",
      FOLDER,
      BILLS,
      {
        file: "routes/bills.js",
        evidence: expect.arrayContaining([expect.objectContaining({ file: "routes/pets.js", line: 1 })]),
      },
    ],
  ],
  safe: [
    [
      "a router that is mounted behind a guard",
      FOLDER,
      { ...BILLS, "app.js": "app.use(requireLogin, require('./routes/bills'));\n" },
    ],
    ["a folder with open routes", { ...FOLDER, ...router("shops", "") }, BILLS],
    ["a file that only reads", FOLDER, { "routes/bills.js": "router.get('/bills', list);\n" }],
  ],
});
