import { ruleCases } from "../../../support/rule-cases.ts";
import { php, rb } from "../in-function.ts";

ruleCases("global-variable", {
  faulty: [
    ["global", ...php("»global $cart;")],
    ["an assignment", ...rb("»$cart = given")],
  ],
  safe: [
    ["a platform's global", ...php("global $wpdb;")],
    ["Ruby's own", ...rb("$stdout = given\n$VERBOSE = nil")],
  ],
});
