import { child, itemsOf, textOf, type YamlEntry } from "../../../languages/yaml/outline.ts";
import { isWorkflow } from "../../../shared/paths.ts";
import type { Side } from "../../ingest/diff/types.ts";
import { freshHits, type TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { shown } from "../sql-files.ts";

// Which `${{ }}` expressions give text that an outsider wrote.

const EXPRESSION = /\$\{\{((?:[^}$]|\}(?!\})|\$(?!\{\{)){1,400})\}\}/g;
const TEXT_FIELD =
  /\bgithub\.(head_ref|event\.[\w.*]{0,80}\b(title|body|message|page_name|display_title|head_branch|head\.(ref|label)|(head\.repo|head_repository)\.(default_branch|description|homepage)|(author|committer)\.(name|email)|(title|body)\.from))(?![\w.])/i;
const WHOLE_OBJECT =
  /\btoJSON\( ?github(\.event(\.(issue|pull_request|comment|review|discussion|head_commit|commits))?)? ?\)/i;
/** Only someone with write access can set these. */
const TRUSTED = /^github\.event\.(inputs|release|client_payload|milestone|deployment)\b/i;
const TESTS =
  /\b(contains|startsWith|endsWith)\((?:[^()]|\([^()]*\))*\)|(?<![\w.*])[\w.*]+(?: ?[!=]= ?[\w.'*]+| ?&&)/gi;

/** The untrusted values that a line's expressions yield. One that is only tested yields a boolean. */
function untrustedIn(text: string, variables: ReadonlyMap<string, string>): string[] {
  return [...text.matchAll(EXPRESSION)].flatMap(([, written = ""]) => {
    const expression = written
      .replace(/\[ ?'(\w+)' ?\]/g, ".$1")
      .replace(/\[[\d*]+\]/g, ".*")
      .replace(/'[^']*'/g, "''")
      .replace(TESTS, "");
    const field = TEXT_FIELD.exec(expression)?.[0] ?? WHOLE_OBJECT.exec(expression)?.[0];
    if (field) return TRUSTED.test(field) ? [] : [field];
    const variable = /\benv\.(\w+)/.exec(expression)?.[1];
    return variables.get(variable ?? "") ?? [];
  });
}

/** Events that anyone can cause, and that run with the repository's token and secrets. */
const OPEN_TO_ALL = /^(pull_request_target|issues|issue_comment|discussion(_comment)?|workflow_run)$/;
const SHELL_LINE = /^(echo|printf|git|gh|curl|npm|node|python3?|if|export)\s|^\w+=["'$]/;
/** The events that run with secrets for a fork's pull request, and how a job names that pull request's code under each. */
const UNTRUSTED_REFS: Record<string, RegExp> = {
  pull_request_target: /pull_request\.(head\.(sha|ref)|merge_commit_sha)|github\.head_ref|\bpull\//,
  workflow_run:
    /workflow_run\.(head_(sha|branch|commit\.id)|pull_requests\S{0,8}\.head)|\bpull\/|\.outputs\.[\w-]*(head|pr)[_-]/i,
  issue_comment: /\bpull\/|\.outputs\.[\w.)-]{0,60}(sha|ref|branch)\b/i,
};
const RUNS_CHECKOUT =
  /(^|[\s;&|])(npm|npx|yarn|pnpm|bun|make|pip3?|pytest|tox|poetry|uv|bundle|rake|composer|cargo|go|mvn|gradle|dotnet|docker|python3?|node|bash|sh|\.\/\S+)(\s|$)/;
const GATE =
  /head(\.repo|_repository)\.(full_name|fork|id|owner)|label|author_association|workflow_run\.event ?(== ?'(push|release|schedule)|!= ?'pull_request)|comment\.user\.login ?==|permission/;
const CHECKS_ACCESS = /CollaboratorPermission|collaborators\/|(check|has|actor|user)[\w-]{0,20}-permission/i;

function triggersOf(entries: readonly YamlEntry[]): Map<string, number> {
  const on = entries.find(({ key, indent }) => key === "on" && indent === 0);
  const triggers = new Map<string, number>();
  for (const entry of on ? [on, ...on.children] : []) {
    const names = entry === on || entry.key === "-" ? (textOf(entry).match(/\w+/g) ?? []) : [entry.key];
    for (const name of names) triggers.set(name, entry.line);
  }
  return triggers;
}

function languageOf({ key, parent }: YamlEntry, text: string): string | null {
  if (key === "run") return parent && parent.key !== "-" ? null : "shell";
  if (key === "script" && (parent?.key ?? "with") === "with") {
    const action = textOf(child(parent?.parent, "uses"));
    return action === "" || action.includes("github-script") ? "JavaScript" : null;
  }
  // The hunk starts inside a value whose key is out of view.
  return key === "" && SHELL_LINE.test(text) ? "shell" : null;
}

function* injections(entries: readonly YamlEntry[], context: ChangeContext): Iterable<TextHit> {
  const triggers = [...triggersOf(entries).keys()];
  const isOpen = triggers.some((name) => OPEN_TO_ALL.test(name));
  const variables = new Map<string, string>();
  for (const entry of entries.filter(({ parent }) => parent?.key === "env")) {
    const [value] = untrustedIn(textOf(entry), variables);
    if (value) variables.set(entry.key, value);
  }
  for (const entry of entries) {
    for (const { line, text } of entry.value) {
      const language = text.includes("${{") ? languageOf(entry, text) : null;
      const [value] = language ? untrustedIn(text, variables) : [];
      if (!value) continue;
      const name = shown(value, context);
      yield {
        line,
        endLine: line,
        identity: value,
        title: `${name} is expanded into a ${language} script`,
        detail: `GitHub pastes the text into the script before it runs, so whoever writes ${name} can close any quotes and run commands with this job's token and secrets.`,
        check: `On a fork of your own, put ${language === "shell" ? "`$(id)`" : "a quote"} in ${name} and read this step's log.`,
        ...(isOpen ? {} : { severity: "High", certainty: "uncertain" }),
        confidence: entry.key === "" ? 65 : undefined,
      };
    }
  }
}

function checksOutHead(step: YamlEntry, untrusted: RegExp, expand: (text: string) => string): YamlEntry | undefined {
  const ref = textOf(child(step, "uses")).includes("actions/checkout") ? child(child(step, "with"), "ref") : undefined;
  if (untrusted.test(expand(textOf(ref)))) return ref;
  const run = child(step, "run");
  const checksOut = (line: string): boolean =>
    /\b(gh|hub) pr checkout\b/.test(line) ||
    (/\bgit (checkout|switch|fetch|pull|reset)\b/.test(line) && untrusted.test(expand(line)));
  const script = textOf(run);
  // What is only fetched does not run.
  return /\b(checkout|switch|merge|git pull|reset)\b/.test(script) && script.split("\n").some(checksOut)
    ? run
    : undefined;
}

/** An environment's reviewers, or a condition on the author or a label, put a person in the way. */
function isGuarded(job: YamlEntry | null, steps: readonly YamlEntry[]): boolean {
  const needed = itemsOf(child(job, "needs")).map(({ text }) => text);
  const jobs = [job, ...needed.map((name) => child(job?.parent, name))];
  const asksAccess = (step: YamlEntry): boolean =>
    [child(step, "uses"), child(step, "run"), child(child(step, "with"), "script")].some((one) =>
      CHECKS_ACCESS.test(textOf(one)),
    );
  return (
    [...jobs, steps.at(-1)].some((one) => child(one, "environment") || GATE.test(textOf(child(one, "if")))) ||
    steps.some(asksAccess)
  );
}

function* untrustedCheckouts(entries: readonly YamlEntry[], { file }: ChangeContext, side: Side): Iterable<TextHit> {
  const triggers = triggersOf(entries);
  const variables = new Map(entries.filter(({ parent }) => parent?.key === "env").map((one) => [one.key, textOf(one)]));
  const expand = (text: string): string =>
    text.replace(/(?:\benv\.|\$\{?)(\w+)/g, (all, name: string) => variables.get(name) ?? all);
  for (const { children: steps, parent: job } of entries.filter(({ key }) => key === "steps")) {
    const [found] = Object.entries(UNTRUSTED_REFS).flatMap(([event, untrusted]) => {
      const trigger = triggers.get(event);
      if (trigger === undefined) return [];
      return steps.flatMap((step, at) => {
        const checkout = checksOutHead(step, untrusted, expand);
        return checkout ? [{ event, trigger, step, at, checkout }] : [];
      });
    });
    if (!found || isGuarded(job, steps.slice(0, found.at + 1))) continue;
    const { event, trigger, step, at, checkout } = found;
    const runsIt = (one: YamlEntry): boolean =>
      RUNS_CHECKOUT.test(textOf(child(one, "run"))) || textOf(child(one, "uses")).startsWith("./");
    // A checkout into a folder of its own is usually read as data by the base branch's scripts.
    const folder = textOf(child(child(step, "with"), "path")).trim();
    const entersIt = (one: YamlEntry): boolean =>
      folder === "" ||
      textOf(child(one, "working-directory")).includes(folder) ||
      textOf(child(one, "run")).includes(`cd ${folder}`);
    if (!steps.slice(at).some((one) => runsIt(one) && entersIt(one))) continue;
    const isTriggerNew = side === "new" && file.isAdded(trigger) && !file.isAdded(checkout.line);
    const line = isTriggerNew ? trigger : checkout.line;
    yield {
      line,
      endLine: line,
      identity: `checkout ${job?.key}`,
      title: `${event === "issue_comment" ? "An" : "A"} \`${event}\` job runs the pull request's code`,
      // A fork can give its branch any name, but the filter suggests a workflow that only pushes start.
      ...(entries.some(({ key, parent }) => key === "branches" && parent?.key === event && event === "workflow_run")
        ? { severity: "Medium", certainty: "uncertain" }
        : {}),
      detail:
        "This trigger gives the job the repository's token and secrets for a fork's pull request too. The job checks that pull request out and runs commands in it, so its author controls them.",
      fix: "Build and test on `pull_request`. Do what needs secrets in a separate `workflow_run` job that only reads the results.",
      check: "Open a pull request from a fork of your own that changes a build script, and see it run in this job.",
    };
  }
}

async function hitsIn(context: ChangeContext): Promise<LineHit[]> {
  const { file } = context;
  const { entriesOf } = await import("../../../languages/yaml/document.ts");
  return freshHits(file, (side) => {
    const entries = file.excerpts(side).flatMap((excerpt) => entriesOf(excerpt, file.whole));
    return [...injections(entries, context), ...untrustedCheckouts(entries, context, side)];
  });
}

export const workflowInjection: ChangeRule = {
  id: "workflow-injection",
  summary: "A GitHub Actions workflow runs text or code that an outsider controls.",
  severity: "Critical",
  confidence: 88,
  effort: "XS",
  source: "CWE-94",
  fix: 'Pass the value in through `env:`, and read it as `"$NAME"` in a shell or `process.env.NAME` in a script.',
  roles: { script: "Critical", test: "Critical", example: "Medium" },
  readsSkippedFiles: true,
  checkChange(context) {
    const { file } = context;
    // Below the top a workflow never runs, but an action can be used from any folder.
    const isFixture = file.role === "test" && /\/\.\w+\/workflows\/|(^|\/)(testdata|fixtures?)\//.test(file.path);
    if (!isWorkflow(file.path) || isFixture || file.isIgnored || file.origin?.kind === "vendored") return [];
    return hitsIn(context);
  },
};
