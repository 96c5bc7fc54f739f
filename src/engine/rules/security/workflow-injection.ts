import type { Side } from "../../ingest/diff/types.ts";
import { freshHits, type TextHit } from "../fresh-hits.ts";
import type { ChangeContext, ChangeRule } from "../rule.ts";
import { shown } from "../sql-files.ts";
import { child, outlineOf, textOf, type YamlEntry } from "./workflows/outline.ts";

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

const WORKFLOW = /(^|\/)\.(github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$|(^|\/)action\.ya?ml$/;
/** Events that anyone can cause, and that run with the repository's token and secrets. */
const OPEN_TO_ALL = /^(pull_request_target|issues|issue_comment|discussion(_comment)?|workflow_run)$/;
const SHELL_LINE = /^(echo|printf|git|gh|curl|npm|node|python3?|if|export)\s|^\w+=["'$]/;
const PULL_REQUEST_HEAD = /pull_request\.(head\.(sha|ref)|merge_commit_sha)|github\.head_ref|refs\/pull\//;
const RUNS_CHECKOUT =
  /(^|[\s;&|])(npm|npx|yarn|pnpm|bun|make|pip3?|pytest|tox|poetry|uv|bundle|rake|composer|cargo|go|mvn|gradle|dotnet|docker|python3?|node|bash|sh|\.\/\S+)(\s|$)/;
const GATE = /head\.repo\.(full_name|fork)|label|author_association/;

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

function checksOutHead(step: YamlEntry): YamlEntry | undefined {
  const ref = textOf(child(step, "uses")).includes("actions/checkout") ? child(child(step, "with"), "ref") : undefined;
  if (PULL_REQUEST_HEAD.test(textOf(ref))) return ref;
  const run = child(step, "run");
  return /\bgh pr checkout\b/.test(textOf(run)) ? run : undefined;
}

function* untrustedCheckouts(entries: readonly YamlEntry[], { file }: ChangeContext, side: Side): Iterable<TextHit> {
  const trigger = triggersOf(entries).get("pull_request_target");
  if (trigger === undefined) return;
  for (const { children: steps, parent: job } of entries.filter(({ key }) => key === "steps")) {
    const at = steps.findIndex(checksOutHead);
    const step = steps[at];
    const checkout = step && checksOutHead(step);
    // An environment's reviewers, or a condition on the author or a label, put a person in the way.
    if (!checkout || child(job, "environment") || [job, step].some((one) => GATE.test(textOf(child(one, "if")))))
      continue;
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
      title: "A `pull_request_target` job runs the pull request's code",
      detail:
        "This trigger gives the job the repository's token and secrets for a fork's pull request too. The job checks that pull request out and runs commands in it, so its author controls them.",
      fix: "Build and test on `pull_request`. Do what needs secrets in a separate `workflow_run` job that only reads the results.",
      check: "Open a pull request from a fork of your own that changes a build script, and see it run in this job.",
    };
  }
}

export const workflowInjection: ChangeRule = {
  id: "workflow-injection",
  summary: "A GitHub Actions workflow runs text or code that an outsider controls.",
  severity: "Critical",
  confidence: 88,
  effort: "XS",
  source: "CWE-94",
  fix: 'Pass the value in through `env:`, and read it as `"$NAME"` in a shell or `process.env.NAME` in a script.',
  roles: { script: "Critical" },
  checkChange(context) {
    const { file } = context;
    if (!WORKFLOW.test(file.path)) return [];
    return freshHits(file, (side) => {
      const entries = file.excerpts(side).flatMap(outlineOf);
      return [...injections(entries, context), ...untrustedCheckouts(entries, context, side)];
    });
  },
};
