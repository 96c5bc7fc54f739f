import { expect, test } from "vitest";
import { FAKE_TOKEN, hunk, newFile } from "../../../support/diffs.ts";
import { makeRepository } from "../../../support/git.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { eventsOf, post, review } from "../../../support/service.ts";

const PASSWORD = ["t7Vq", "9xLm", "Rb42"].join("#");

ruleCases("hardcoded-secret", {
  faulty: [
    ["a provider's format", "a.ts", `»const client = new Client("${FAKE_TOKEN}");`, { severity: "Critical" }],
    ["a likely password", "a.py", `»DB_PASSWORD = "${PASSWORD}"`, { severity: "High", priority: "P1" }],
    ["a file with no profile", "deploy/values.yaml", `github:\n»  token: ${FAKE_TOKEN}`],
    ["a lock file", "package-lock.json", `»"resolved": "https://${FAKE_TOKEN}@git.example.com/a.git"`],
    [
      "a provider's format in a test",
      "test/a_test.go",
      `package a\n»var token = "${FAKE_TOKEN}"`,
      { severity: "Critical" },
    ],
    ["SQL", "users.sql", `»CREATE USER loader PASSWORD = '${PASSWORD}';`],
  ],
  safe: [
    [
      "a key in a collection of API tests",
      "testing/api_tests/collection.bru",
      "vars {\n  WRITER_API_KEY: 5b0e93c7-41ad-4f26-9c88-e72d10f6a3b4\n}",
    ],

    [
      "a setting of a test environment among the scripts",
      "scripts/test-environments/sso/config.yml",
      "hmac_secret: 'q8Zr2LwN5vXc7Ty1Bm4K'",
    ],

    ["the password of an end-to-end test's user", ".github/workflows/a.yml", "env:\n  E2E_PASSWORD: r4bbit!Hutch9"],

    [
      "a sample in an API's description",
      "src/api.py",
      'HELP = """Send it as a header:\n```json\n{ "access_token": "7c1e90ab44d3f6e25b08a917" }\n```"""',
    ],

    ["a setting", "a.ts", "const password = process.env.DB_PASSWORD;"],
    ["a placeholder", ".env.example", "API_KEY=your-key-here"],
    ["a test's password", "tests/test_login.py", `password = "${PASSWORD}"`],
  ],
});

test("a secret that is only moved or removed is not reported", async () => {
  const diff = hunk("a.js", `-const token = "${FAKE_TOKEN}";\n+const githubToken = "${FAKE_TOKEN}";`);
  expect((await review(diff)).findings).toEqual([]);
});

test("a secret that a later commit of a series removes is still reported", async () => {
  const repository = makeRepository({ "a.js": "start();\n" });
  repository.commit({ "a.js": `const token = "${FAKE_TOKEN}";\nstart();\n` });
  repository.commit({ "a.js": "const token = process.env.TOKEN;\nstart();\n" });
  const report = await review(repository.git("format-patch", "--stdout", repository.base));
  expect(report.findings).toMatchObject([{ rule: "hardcoded-secret", severity: "Critical", line: 1 }]);
  expect(JSON.stringify(report)).not.toContain(FAKE_TOKEN);
});

test("a secret is masked in every format and event, also where another rule quotes it", async () => {
  const diff = newFile(
    "a.js",
    `app.get("/", (req) => db.query("SELECT * FROM t WHERE k = '${FAKE_TOKEN}' AND a = " + req.query.a));`,
  );
  const events = await eventsOf(await post(diff, "", { accept: "text/event-stream" }));
  expect(events.at(-1).data.report.findings).toHaveLength(2);
  expect(JSON.stringify(events)).not.toContain(FAKE_TOKEN.slice(4, 16));
});

test("a history that cannot be read makes the review incomplete", async () => {
  const report = await review({ diff: newFile("a.js", "start();"), history: "Too long to send.\n" });
  expect(report.overall).toMatchObject({ complete: false, gate: "shut" });
  expect(report.gap_details).toContainEqual(expect.objectContaining({ code: "commits-unread", unfinished: true }));
});
