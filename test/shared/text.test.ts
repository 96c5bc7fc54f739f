import { describe, expect, test } from "vitest";
import { decodeText, splitLines } from "../../src/shared/text.ts";

const TEXT = "const price = 'café 商品 😀';\nreturn price;\n";

describe("decodeText", () => {
  test.each([
    ["UTF-8", Buffer.from(TEXT)],
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${TEXT}`)],
    ["UTF-16 LE", Buffer.from(TEXT, "utf16le")],
    ["UTF-16 LE with a BOM", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
    ["UTF-16 BE", Buffer.from(TEXT, "utf16le").swap16()],
    ["UTF-16 BE with a BOM", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
    ["UTF-16 at an odd offset", Buffer.concat([Buffer.of(1), Buffer.from(TEXT, "utf16le")]).subarray(1)],
  ])("reads %s", (_, bytes) => expect(decodeText(bytes)).toBe(TEXT));

  test("reads only the invalid lines as Windows-1252", () => {
    const legacy = Buffer.from("caf\xe9 \x80 \x93x\x94 \x9f\n", "latin1");
    const bytes = Buffer.concat([Buffer.from("é\n"), legacy, Buffer.from("é \uFFFD\n"), Buffer.of(0xe9)]);
    expect(decodeText(bytes)).toBe("é\ncafé € “x” Ÿ\né \uFFFD\né");
  });

  test("reads UTF-16 longer than a call takes arguments", () => {
    const long = TEXT.repeat(10_000);
    expect(decodeText(Buffer.from(long, "utf16le")) === long).toBe(true);
  });

  test("does not take a stray zero byte for UTF-16", () => {
    expect(decodeText(Buffer.from(`a\0${TEXT}`))).toBe(`a\0${TEXT}`);
  });
});

test.each([
  ["", []],
  ["\n", [""]],
  ["a\nb", ["a", "b"]],
  ["a\r\nb\n\r\n", ["a", "b", ""]],
  ["a\rb\n", ["a\rb"]],
])("splitLines(%j)", (text, lines) => expect(splitLines(text)).toEqual(lines));
