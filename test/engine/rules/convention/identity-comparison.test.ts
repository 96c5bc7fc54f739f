import { ruleCases } from "../../../support/rule-cases.ts";
import { java, py } from "../in-function.ts";

ruleCases("identity-comparison", {
  faulty: [
    ["a literal", ...java('»return role() != "admin";'), { replacement: { text: 'return !"admin".equals(role());' } }],
    ["a declared string", ...java("»return name == other();", "String name;")],
    ["is", ...py('»return given is not "admin"'), { replacement: { text: '    return given != "admin"' } }],
  ],
  safe: [
    ["null and characters", ...java("return name == null || name.charAt(0) == 'a';", "String name;")],
    ["a short cut", ...java("return name == other || name.equals(other);", "String name;")],
    ["None and ==", ...py('return given is None or given == "admin"')],
  ],
});
