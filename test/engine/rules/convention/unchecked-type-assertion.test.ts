import { ruleCases } from "../../../support/rule-cases.ts";
import { go } from "../in-function.ts";

ruleCases("unchecked-type-assertion", {
  faulty: [["a decoded value", ...go('»s.name = s.claims["name"].(string)\nreturn nil')]],
  safe: [
    [
      "the ok form and a switch",
      ...go("name, ok := s.v.(string)\nswitch s.v.(type) {\n}\nreturn use(name, ok, []byte(name))"),
    ],
    ["a pool", ...go("return use(s.pool.Get().(*Buffer))")],
  ],
});
