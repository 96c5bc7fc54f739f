import { expect } from "vitest";
import { ruleCases } from "../../../support/rule-cases.ts";
import { cs, go, java, php, py, rb, rs, ts } from "../in-function.ts";

ruleCases("magic-number", {
  faulty: [
    [
      "a threshold",
      ...ts("»if (input.total > 750) approve();"),
      { severity: "Low", title: expect.stringContaining("750") },
    ],
    ["a rate", ...py("»return given.net * 1.19")],
    ["a limit", ...go("»if s.retries >= 5 {\nreturn nil\n}\nreturn s.err")],
    ["a code", ...java("»return order.getState() == 7;")],
    ["a fee", ...rs("»Ok(given.price + 45)")],
    ["a rate", ...cs("»return price * 0.85m;")],
    ["a threshold", ...php("»return $given > 17;")],
    ["a status that is not HTTP's", ...rb("»given.status == 4")],
    ["a long delay", ...ts("»setTimeout(input, 604800000);")],
  ],
  safe: [
    [
      "a factor beside its unit",
      "a.js",
      "export function label(distanceKm, minutes) {\n  return minutes < 60 ? distanceKm * 0.621 : 0;\n}",
    ],

    ["a constant's own value", ...ts("return input > LIMIT;", "const LIMIT = 5 * 750;")],
    ["HTTP statuses", ...ts("if (input.status === 404 || input.statusCode >= 500) return reply(503);")],
    ["indexes and small counts", ...py("if len(given) != 3:\n    return given[4], given[:12]")],
    ["keyword arguments", ...py("return fetch(given, timeout=45, pause=given * 1.5)")],
    ["units", ...go("s.wait = 45 * time.Second\ns.hours = s.seconds / 3600\nreturn nil")],
    ["a mask", ...java("return flags == 0x7f;")],
    ["a comment", ...rb("given > 750 # the bank's ceiling")],
  ],
});
