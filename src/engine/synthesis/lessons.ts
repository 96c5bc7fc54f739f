/** Applies what a team's dismissals have taught. It changes what leads, and never a severity or the gate. */
import type { Lesson } from "../../contract/history.ts";
import type { Finding } from "../../contract/report.ts";
import { isAtLeast } from "../../contract/vocabulary.ts";
import { roleOf } from "../../languages/index.ts";
import { code } from "../../shared/wording.ts";
import { shutsGate } from "./decide.ts";

export function covers({ folder, role }: Lesson, path: string): boolean {
  return (folder === "" || path.startsWith(`${folder}/`)) && roleOf(path) === role;
}

/** All of a model's bugs share one id, so three wrong ones say nothing of the next. It is shown the reasons instead. */
function isEachOfItsOwnKind({ origin, category, severity }: Finding): boolean {
  return origin === "model" && isAtLeast(severity, "Medium") && ["Correctness", "Security", "Risk"].includes(category);
}

export function quieted(finding: Finding, lessons: readonly Lesson[]): Finding {
  const lesson = lessons.find((one) => one.rule === finding.rule && covers(one, finding.file));
  if (!lesson || shutsGate(finding) || isEachOfItsOwnKind(finding)) return finding;
  const { id, rule, folder, dismissals, config } = lesson;
  const where = folder === "" ? "in this repository" : `in ${code(`${folder}/`)}`;
  const why = `It does not lead, because the team has dismissed ${code(rule)} ${dismissals} times ${where}.`;
  return { ...finding, quieted: { lesson: id, why, config } };
}
