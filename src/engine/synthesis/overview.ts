/** The report's tables: each restates the findings, or the lack of them, from another side. */

import type { Finding, Report } from "../../contract/report.ts";
import { DASHBOARD_AREAS, LEAN_TAGS, NOTHING_TO_PRAISE } from "../../contract/vocabulary.ts";
import { code } from "../../shared/wording.ts";
import { areaOf } from "../family.ts";
import type { Change } from "../ingest/change.ts";
import type { Praise } from "../rules/praise.ts";
import { blocks } from "./decide.ts";

export function dashboardOf(findings: readonly Finding[], listed = findings): Report["risk_dashboard"] {
  const listedIds = new Set(listed.map(({ id }) => id));
  return DASHBOARD_AREAS.map((area) => {
    const own = findings.filter((finding) => finding.severity !== "Info" && areaOf(finding) === area);
    const blocking = own.filter(blocks).length;
    const important = own.filter(({ label }) => label === "important").length;
    const ids = own.map(({ id }) => id).filter((id) => listedIds.has(id));
    return { area, blocking, important, minor: own.length - blocking - important, findings: ids };
  });
}

export function leanCountsOf(findings: readonly Finding[]): Report["lean_tags"] {
  const counts = LEAN_TAGS.map((tag) => [tag, findings.filter(({ lean_tag }) => lean_tag === tag).length]);
  return Object.fromEntries(counts) as Report["lean_tags"];
}

/** What the findings could not settle, as they ask it. */
export function questionsOf(findings: readonly Finding[]): string[] {
  return findings.flatMap(({ id, file, line, detail, title }) => {
    const question = detail.split(/(?<=[.?])\s+(?=[A-Z`])/).find((sentence) => sentence.endsWith("?"));
    return question ? [`${id} at ${code(`${file}:${line}`)}: ${title}. ${question}`] : [];
  });
}

/** One of each kind, and none for a file that has a serious finding. */
export function positivesOf(praise: readonly Praise[], findings: readonly Finding[], { mask }: Change): string[] {
  const faulted = new Set(
    findings.filter(({ severity }) => severity === "Critical" || severity === "High").map(({ file }) => file),
  );
  const earned = praise.filter(({ file }) => !faulted.has(file));
  const firsts = earned.filter(({ kind }, at) => earned.findIndex((other) => other.kind === kind) === at);
  return firsts.length > 0
    ? firsts.map(({ file, line, text }) => mask(`${code(`${file}:${line}`)}: ${text}.`))
    : [NOTHING_TO_PRAISE];
}
