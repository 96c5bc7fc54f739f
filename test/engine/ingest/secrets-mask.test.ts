import fc from "fast-check";
import { expect, test } from "vitest";
import { createMasker, MASK } from "../../../src/engine/ingest/secrets/mask.ts";
import { maskedModel, maskedReport } from "../../../src/engine/outlets.ts";
import { HEX, pemMarker, pemRows, randomTexts } from "./secrets-support.ts";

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

test("leaves paths, commits, names and the code around a joined string alone", () => {
  const text = [
    "migrations/versions/3f2a9c1b7d4e_add_users.py",
    `uses: actions/checkout@${random(40, HEX)}`,
    `https://github.com/acme/shop/commit/${random(40, HEX)}`,
    "const reader = new X509CertificateChainReader2(sha256WithRsaEncryption);",
    `run("SELECT 1 WHERE password='" + password + "'");`,
  ].join("\n");
  expect(mask(text)).toBe(text);
});

test("what a stage forgot to mask leaves neither in a report nor for the model", async () => {
  const report = { id: random(24), findings: [{ file: "a b.ts", evidence: [{ note: `set to ${token}` }] }] };
  expect(maskedReport(report, { mask })).toEqual({
    id: report.id,
    findings: [{ file: "a b.ts", evidence: [{ note: `set to ${MASK}` }] }],
  });
  const history = [{ said: [], results: [{ id: "1", text: token }], note: "" }];
  const echo = maskedModel({ ask: async (request) => request }, { mask });
  expect(await echo.ask({ context: token, brief: token, history })).toMatchObject({
    context: MASK,
    brief: MASK,
    history: [{ results: [{ text: MASK }] }],
  });
});
