import { expect, test } from "vitest";
import { hunk, newFile } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

const PATH = ".github/workflows/a.yml";
const job = (on, steps, head = "") => [
  PATH,
  `on: ${on}\njobs:\n  a:\n${head}    steps:\n${steps.replace(/^/gm, "    ")}`,
];
const checkout = (mark = "") =>
  `- uses: actions/checkout@v4\n  with:\n${mark}    ref: \${{ github.event.pull_request.head.sha }}\n`;
const RUN_HEAD = `${checkout("»").replace("pull_request.head.sha", "workflow_run.head_sha")}- run: npm ci`;
const COMMENTED = RUN_HEAD.replace(/\$\{\{.*/, "refs/pull/${{ github.event.issue.number }}/head");

ruleCases("workflow-injection", {
  faulty: [
    ["an escape that only a parser sees", ...job("[issues]", '»- run: "echo \\x24{{ github.event.issue.title }}"')],
    [
      "a title in a command",
      ...job("[issues]", '»- run: echo "${{ github.event.issue.title }}"'),
      { severity: "Critical" },
    ],
    [
      "a line of a block",
      ...job("push", "- name: a\n  run: |\n    note: one\n\n»    echo ${{ github.event.commits[0].message }}"),
      { severity: "High" },
    ],
    [
      "github-script",
      ...job(
        "issue_comment",
        "- uses: actions/github-script@v7\n  with:\n    script: |\n»      const a = `${{ github.event.comment.body }}`",
      ),
    ],
    [
      "a variable that is expanded again",
      ...job("issues", "- env:\n    T: ${{ github.event.issue.body }}\n»  run: echo ${{ env.T }}"),
    ],
    ["a fallback", ...job("pull_request", "»- run: git push origin ${{ github.head_ref || 'main' }}")],
    [
      "a composite action",
      "greet/action.yml",
      "runs:\n  using: composite\n  steps:\n»    - run: echo ${{ github.event.pull_request.title }}",
    ],
    [
      "a fork's code",
      ...job("\n  pull_request_target:\n    types: [opened]", `${checkout("»")}- run: npm ci`),
      { severity: "Critical" },
    ],
    ["an anchored step", ...job("issues", "- &a\n»  run: echo ${{ github.event.issue.title }}\n- *a")],
    ["an anchored block", ...job("issues", "- run: &a |\n»    echo ${{ github.event.issue.title }}")],
    ["an alias", ...job("issues", "- env:\n    A: &a echo ${{ github.event.issue.title }}\n»  run: *a")],
    ["a step in braces", ...job("issues", '»- { name: a, run: "echo ${{ github.event.issue.title }}" }')],
    ["a fork's code under an anchored trigger", ...job("&a\n  pull_request_target:", `${checkout("»")}- run: make`)],
    [
      "a fork's code under a trigger in braces",
      ...job("{ pull_request_target: { types: [opened] } }", `${checkout("»")}- run: make`),
    ],
    ["the code of a run", ...job("workflow_run", RUN_HEAD), { severity: "Critical" }],
    ["a comment's pull request", ...job("issue_comment", COMMENTED), { severity: "Critical" }],
    [
      "a head that a step looked up",
      ...job("issue_comment", COMMENTED.replace(/refs.*/, "${{ steps.pr.outputs.head_sha }}")),
    ],
    [
      "a fetch by hand",
      ...job("issue_comment", "»- run: |\n    git fetch origin pull/$N/head:pr\n    git checkout pr\n- run: make"),
    ],
  ],
  safe: [
    [
      "a run that a push started",
      ...job("workflow_run", RUN_HEAD, "    if: github.event.workflow_run.event == 'push'\n"),
    ],
    [
      "a member's comment",
      ...job("issue_comment", COMMENTED, "    if: github.event.comment.author_association == 'MEMBER'\n"),
    ],
    ["the default branch on a comment", ...job("issue_comment", "- uses: actions/checkout@v4\n- run: make")],
    [
      "env and with",
      ...job(
        "issues",
        '- run: echo "$T"\n  env:\n    T: ${{ github.event.issue.title }}\n- uses: a/b@v1\n  with:\n    body: |\n      run: ${{ github.event.issue.body }}',
      ),
    ],
    [
      "values that hold no text",
      ...job("issues", "- run: echo ${{ github.event.issue.number }} ${{ github.event.pull_request.head.sha }}"),
    ],
    [
      "a test of the text",
      ...job(
        "issues",
        "- if: github.event.issue.title != ''\n  run: echo ${{ contains(github.event.issue.title, 'x') }} ${{ github.head_ref == 'a' }}",
      ),
    ],
    ["a comment", ...job("issues", "# - run: echo ${{ github.event.issue.title }}\n- run: ls")],
    ["the head on pull_request", ...job("pull_request", `${checkout()}- run: npm ci`)],
    ["a head that is only read", ...job("pull_request_target", `${checkout()}- run: git diff --stat`)],
    [
      "a job that waits for approval",
      ...job("pull_request_target", `${checkout()}- run: npm ci`, "    environment: forks\n"),
    ],
  ],
});

test("a hunk inside a script is read, and an old line is left alone", async () => {
  const diff = hunk(PATH, "         echo ${{ github.head_ref }}\n+        echo ${{ github.event.issue.body }}", 30);
  expect(linesReported(await review(diff), "workflow-injection")).toEqual([31]);
});

test("aliases that expand without end leave the review incomplete", async () => {
  const steps = `a: &a\n${"  - run: ls\n".repeat(400)}${"steps: *a\n".repeat(400)}`;
  expect((await review(newFile(PATH, steps))).overall).toMatchObject({ complete: false, gate: "shut" });
});
