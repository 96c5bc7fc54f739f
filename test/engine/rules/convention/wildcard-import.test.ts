import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("wildcard-import", {
  faulty: [["a star", "app/a.py", "»from shop.models import *"]],
  safe: [
    ["a package's re-exports", "app/__init__.py", "from .models import *"],
    ["named imports", "app/a.py", "from shop.models import Order"],
  ],
});
