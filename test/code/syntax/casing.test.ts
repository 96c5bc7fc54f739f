import { expect, test } from "vitest";
import { CASINGS, hasCasing, inCasing } from "../../../src/code/syntax/style.ts";

test.each([
  ["loadUser", ["camelCase"]],
  ["HTTPClient", ["PascalCase"]],
  ["_load_user?", ["snake_case"]],
  ["MAX_SIZE", ["UPPER_SNAKE_CASE"]],
  ["$user", ["camelCase", "snake_case"]],
  ["Load_user", []],
  ["<=>", CASINGS],
])("%s fits %j", (name, casings) => {
  expect(CASINGS.filter((casing) => hasCasing(name, casing))).toEqual(casings);
});

test("a name is respelt with its marks and digits kept", () => {
  expect(CASINGS.map((casing) => inCasing("_parseHTTP2_frame", casing))).toEqual([
    "_parseHttp2Frame",
    "_ParseHttp2Frame",
    "_parse_http2_frame",
    "_PARSE_HTTP2_FRAME",
  ]);
});
