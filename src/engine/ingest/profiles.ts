import * as z from "zod";
import { SEVERITIES } from "../../contract/vocabulary.ts";
import type { Assets } from "../../shared/assets.ts";
import { cachedByContent } from "../../shared/cached.ts";
import type { Cache } from "../../shared/store.ts";
import { splitLines } from "../../shared/text.ts";

const entrySchema = z.strictObject({
  severity: z.enum(SEVERITIES).optional(),
  limit: z.coerce.number().int().positive().optional(),
  /** What a finding suggests when it has nothing more exact. */
  fix: z.string().min(1),
});
const profileSchema = z.record(z.string(), entrySchema);

/** The rules that apply to a language, by id. */
export type Profile = z.infer<typeof profileSchema>;

function sectionsOf(markdown: string): Array<[id: string, section: string]> {
  const sections = `${splitLines(markdown).join("\n")}\n`.replace(/^```[\s\S]*?^```/gm, "").split(/^## /m);
  return sections.slice(1).flatMap((section): Array<[string, string]> => {
    const id = /^([a-z][a-z\d-]*) *\n/.exec(section)?.[1];
    return id ? [[id, section]] : [];
  });
}

/** The prose of these rules' sections, each on one line. */
export function guidanceIn(markdown: string, ids: readonly string[]): string[] {
  const isProse = (paragraph: string): boolean => !/^(Fix: |- [a-z]+:)/.test(paragraph);
  return sectionsOf(markdown)
    .filter(([id]) => ids.includes(id))
    .map(([, section]) => section.split("\n\n").slice(1).filter(isProse).join(" ").replace(/\s+/g, " ").trim());
}

/**
 * A profile has one `## rule-id` section for each rule that applies. In it, `- severity:` and `- limit:` lines
 * configure the rule, and the paragraph that starts with `Fix:` is its advice. The rest is for people and the model.
 */
export function compileProfile(markdown: string): Profile {
  const profile: Profile = {};
  for (const [id, section] of sectionsOf(markdown)) {
    const settings = Object.fromEntries(
      [...section.matchAll(/^- ([a-z]+): *(\S+) *$/gm)].map(([, key, value]) => [key, value]),
    );
    const fix = /^Fix: (.+(?:\n.+)*)/m.exec(section)?.[1]?.replaceAll("\n", " ");
    const entry = entrySchema.safeParse({ ...settings, fix });
    if (!entry.success) throw new Error(`The profile's section "${id}" is not valid: ${z.prettifyError(entry.error)}`);
    profile[id] = entry.data;
  }
  return profile;
}

export async function loadProfiles(
  names: readonly string[],
  assets: Assets,
  cache: Cache,
): Promise<Map<string, Profile>> {
  const kind = { kind: "profile", version: 1, schema: profileSchema };
  const profiles = await cachedByContent(
    cache,
    kind,
    names.map((name) => assets.profile(name)),
    compileProfile,
  );
  return new Map(names.map((name, at) => [name, profiles[at] ?? {}]));
}
