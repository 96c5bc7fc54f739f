import type { Budget } from "../../../shared/budget.ts";
import { code } from "../../../shared/wording.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import { findSecrets, type Secret } from "../../ingest/secrets/find.ts";
import { secretsOnNewSide } from "../../ingest/secrets/in-change.ts";
import type { ChangeRule, LineHit, RuleMessage } from "../rule.ts";

const FOR_TESTS = /(^|_)(e2e|cypress|playwright|dummy|fake|mock|fixture)_/i;
/** Made-up accounts, and the examples in an API's description. */
const MAKES_DUMMIES = /(dummy|fake)_?(accounts?|users?|data)\w*\.\w+$|(^|\/)(openapi|swagger)\//i;
const TEST_SETUP = /(^|\/)([\w.]+[-_])?(tests?|testing|e2e)([-_][\w-]+)?\//;
const ROTATE = "Revoke and replace it: deleting the line leaves it in the repository's history.";

/** Tests and docs are full of made-up passwords and throw-away keys; only a provider's own format is news there. */
function remarkOn(
  { certainty, kind, name }: Secret,
  { role, path, dialect, skipped, screenedFrom }: ChangedFile,
): RuleMessage | null {
  const isShowcase =
    role === "test" ||
    role === "example" ||
    role === "documentation" ||
    ((role === "script" || !dialect) && TEST_SETUP.test(path));
  if (certainty === "likely" && (isShowcase || (skipped !== null && screenedFrom !== "High"))) return null;
  if (certainty === "likely" && (FOR_TESTS.test(name ?? "") || MAKES_DUMMIES.test(path))) return null;
  const subject = `${kind.charAt(0).toUpperCase()}${kind.slice(1)}`;
  const place = name ? ` in ${code(name)}` : "";
  if (certainty === "likely") {
    const detail = `The value${place} looks like ${kind}. Is it a real one? Anyone who can read the repository can use it.`;
    return {
      title: `What looks like ${kind} is committed${place}`,
      detail,
      severity: "High",
      confidence: 75,
      certainty: "uncertain",
    };
  }
  const title = `${subject} is committed${place}`;
  if (isShowcase && kind.includes("private key")) {
    return {
      title,
      detail: "It stands among tests or examples. Is it used anywhere else?",
      severity: "Low",
      confidence: 60,
    };
  }
  return {
    title,
    detail: `This has the exact format of ${kind}. Anyone who can read the repository can use it.`,
    certainty: "proven",
  };
}

function checkOf({ values }: Secret): number {
  return Array.from(values.join()).reduce((check, character) => (check * 31 + character.charCodeAt(0)) % 251, 0);
}

/** Each search reads all of the text, and there is one for each secret. */
function holdsAll(text: string, { values }: Secret, budget: Budget): boolean {
  budget.charge(text.length >> 6);
  return values.every((value) => text.includes(value));
}

function* added(file: ChangedFile, budget: Budget): Iterable<LineHit> {
  let removed: string | undefined;
  for (const { firstLine, secret } of secretsOnNewSide(file)) {
    const remark = remarkOn(secret, file);
    const line = file.firstTouched(firstLine + secret.index, firstLine + secret.lastIndex);
    if (!remark || line === null || !file.isAdded(line)) continue;
    removed ??= file.removedText();
    if (!holdsAll(removed, secret, budget))
      yield { ...remark, line, symbol: secret.name ?? "", secretCheck: checkOf(secret), basis: secret.values };
  }
}

/** Added by one commit of a series and removed by a later one. */
function* inHistory(file: ChangedFile, budget: Budget): Iterable<LineHit> {
  const { transient, hunks } = file.diff;
  if (transient.length === 0) return;
  const kept = Array.from(file.changedLines("new"), ([, text]) => text).join("\n");
  for (const secret of findSecrets(
    transient.map(({ text }) => text),
    file.path,
  )) {
    const remark = remarkOn(secret, file);
    const origin = transient[secret.index];
    if (!remark || !origin || origin.isContext || holdsAll(kept, secret, budget)) continue;
    const line = file.isInHunk(origin.line) ? origin.line : Math.max(1, hunks[0]?.newStart ?? origin.line);
    yield {
      ...remark,
      title: `${remark.title}, and removed again`,
      detail: `Commit ${code(origin.commit)} adds it and a later one removes it, so it is still in the history. ${remark.detail}`,
      fix: ROTATE,
      line,
      symbol: secret.name ?? "",
      secretCheck: checkOf(secret),
      basis: secret.values,
      evidence: [{ file: file.path, line: origin.line, quote: origin.text, note: `as added by ${origin.commit}` }],
    };
  }
}

export const hardcodedSecret: ChangeRule = {
  id: "hardcoded-secret",
  summary: "A credential is written into the repository.",
  severity: "Critical",
  confidence: 95,
  effort: "S",
  source: "CWE-798",
  fix: `${ROTATE} Then supply the new one from the environment or a secret store.`,
  roles: { test: "Critical", example: "Critical", script: "Critical", documentation: "Critical" },
  readsSkippedFiles: true,
  checkChange: ({ file, budget }) => [...added(file, budget), ...inHistory(file, budget)],
};
