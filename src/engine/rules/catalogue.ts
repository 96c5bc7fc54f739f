import type { CatalogueEntry } from "../../contract/answers.ts";
import { CATEGORIES } from "../../contract/vocabulary.ts";
import type { Assets } from "../../shared/assets.ts";
import { compileProfile, PROFILE_NAMES } from "../ingest/profiles.ts";
import { SPECIALISTS } from "./index.ts";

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
