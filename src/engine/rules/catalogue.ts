import type { CatalogueEntry } from "../../contract/answers.ts";
import { CATEGORIES } from "../../contract/vocabulary.ts";
import { LANGUAGE_NAMES } from "../../languages/index.ts";
import type { Assets } from "../../shared/assets.ts";
import { compileProfile } from "../ingest/profiles.ts";
import { SPECIALISTS } from "./index.ts";

export function catalogue(assets: Assets): CatalogueEntry[] {
  const profiles = LANGUAGE_NAMES.map((name) => ({ name, rules: compileProfile(assets.profile(name)) }));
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
