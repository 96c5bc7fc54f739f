import type { Assets } from "../core/assets.ts";
import { compileProfile, PROFILE_NAMES } from "../ingest/profiles.ts";
import { CATEGORIES, type Severity, type SpecialistName } from "../report/vocabulary.ts";
import { SPECIALISTS } from "./index.ts";

export interface CatalogueEntry {
  id: string;
  specialist: SpecialistName;
  category: string;
  severity: Severity;
  summary: string;
  source: string;
  /** The profiles that list it. */
  languages: string[];
  /** It also reads files that have no profile, such as configuration. */
  other_files: boolean;
  /** It runs only when the repository is sent. */
  needs_graph: boolean;
}

export function catalogue(assets: Assets): CatalogueEntry[] {
  const profiles = PROFILE_NAMES.map((name) => ({ name, rules: compileProfile(assets.profile(name)) }));
  return SPECIALISTS.flatMap(({ name, rules }) =>
    rules.map((rule) => ({
      id: rule.id,
      specialist: name,
      category: CATEGORIES[name].category,
      severity: rule.severity,
      summary: rule.summary,
      source: rule.source ?? "profile",
      languages: profiles.filter((profile) => rule.id in profile.rules).map((profile) => profile.name),
      other_files: rule.fix !== undefined,
      needs_graph: "checkGraph" in rule,
    })),
  );
}
