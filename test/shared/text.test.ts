import { describe, expect, test } from "vitest";
import { decodeText, splitLines } from "../../src/shared/text.ts";

const TEXT = "const price = 'café 商品 😀';\nreturn price;\n";

describe("decodeText", () => {
  test.each([
    ["UTF-8", Buffer.from(TEXT)],
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${TEXT}`)],
    ["UTF-16 LE with a BOM", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
    ["UTF-16 BE with a BOM", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
    ["UTF-16 at an odd offset", Buffer.concat([Buffer.of(1), Buffer.from(`\uFEFF${TEXT}`, "utf16le")]).subarray(1)],
  ])("reads %s", (_, bytes) => expect(decodeText(bytes)).toBe(TEXT));

  test("a byte that is not UTF-8 costs neither a line break nor a quote", () => {
    expect(decodeText(Buffer.from("caf\xe9\n'\xe9'\n", "latin1"))).toBe("caf\uFFFD\n'\uFFFD'\n");
  });
});

test.each([
  ["", []],
  ["\n", [""]],
  ["a\nb", ["a", "b"]],
  ["a\r\nb\n\r\n", ["a", "b", ""]],
  ["a\rb\n", ["a\rb"]],
])("splitLines(%j)", (text, lines) => expect(splitLines(text)).toEqual(lines));
