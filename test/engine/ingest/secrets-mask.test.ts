import fc from "fast-check";
import { expect, test } from "vitest";
import { createMasker, MASK } from "../../../src/engine/ingest/secrets/mask.ts";
import { pemMarker, pemRows, randomTexts } from "./secrets-support.ts";

const random = randomTexts(2);
const token = `ghp_${random(36)}`;
const password = ["Maple", "Tr33", "!", "9"].join("");
const rows = pemRows(random);
const mask = createMasker([]);

test("masks known values wherever they stand, overlapping ones as a whole", () => {
  expect(createMasker(["north.*", "h.*wind", ""])("a north.*wind, northern, north.*")).toBe(
    `a ${MASK}, northern, ${MASK}`,
  );
});

test("masks what it finds, and its repetitions", () => {
  expect(mask(`12 + password = "${password}"\r\nRotate ${password} and \`${token}\`.`)).toBe(
    `12 + password = "${MASK}"\r\nRotate ${MASK} and \`${MASK}\`.`,
  );
  expect(mask(`+DB_PASSWORD=${password}\n-  password: ${password}7`)).toBe(
    `+DB_PASSWORD=${MASK}\n-  password: ${MASK}`,
  );
});

test("masks all of a secret of which a part is known", () => {
  expect(createMasker([token.slice(10, 20)])(token)).toBe(MASK);
});

test("leaves code alone", () => {
  const code =
    "password = input2\nconst token = readToken(base64Text);\nsecret: config.secret2,\nlogin(password=sha256(text))";
  expect(mask(code)).toBe(code);
});

test.each([
  ["both ends", [pemMarker("BEGIN"), ...rows, pemMarker("END")]],
  ["only its end", [...rows.slice(2), pemMarker("END")]],
])("masks a private key with %s in view, row by row", (_, lines) => {
  const numbered = (list) => list.map((line, index) => `${1000 + index} | ${line}`).join("\n");
  expect(mask(numbered(lines))).toBe(numbered(lines.map((line) => (rows.includes(line) ? MASK : line))));
});

test("keeps the lines, leaves no known value, and changes nothing the second time", () => {
  const known = [token, "masked", "one\ntwo"];
  const masker = createMasker(known);
  const pieces = [
    ...known,
    ...rows,
    password,
    MASK,
    pemMarker("BEGIN"),
    pemMarker("END"),
    "password=",
    '"',
    " ",
    "\n",
    "\r\n",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 20, size: "max" }), (parts) => {
      const text = parts.join("");
      const masked = masker(text);
      expect(masked.split("\n")).toHaveLength(text.split("\n").length);
      expect(masked).not.toContain(token);
      expect(masker(masked)).toBe(masked);
    }),
    { seed: 1, numRuns: 500 },
  );
});
