import { ruleCases } from "../../../support/rule-cases.ts";
import { php } from "../in-function.ts";

ruleCases("error-suppression", {
  faulty: [["an untested result", ...php("»$text = @file_get_contents($given);\nreturn trim($text);")]],
  safe: [
    ["a tested result", ...php("$text = @file_get_contents($given);\nif ($text === false) { fail(); }")],
    ["a deprecation", ...php("@trigger_error('Old.', E_USER_DEPRECATED);")],
  ],
});
