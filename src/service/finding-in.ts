import type { Finding, Report } from "../contract/report.ts";
import { Problem } from "../shared/problem.ts";
import { code, listed, shortened } from "../shared/wording.ts";

/** By its id or its fingerprint. */
export function findingIn({ findings }: Report, name: string): Finding {
  const finding = findings.find(
    ({ id, fingerprint }) => id.toLowerCase() === name.toLowerCase() || fingerprint === name,
  );
  if (finding) return finding;
  const known =
    findings.length > 0
      ? `It has ${listed(
          findings.map(({ id }) => id),
          12,
        )}.`
      : "It has none.";
  throw new Problem("finding_not_found", `The review has no finding ${code(shortened(name))}. ${known}`, 404);
}
