import { LANGUAGES } from "../../../languages/index.ts";
import { splitLines } from "../../../shared/text.ts";

/** Linters' settings at the root of a repository. */
const CONFIGS = [".editorconfig", ...LANGUAGES.flatMap(({ text }) => text.linterConfigs ?? [])];
const SWITCHED_OFF = /\b(off|false|allow|none|ignore|disable|exclude)\b|:\s*0\b/i;
const OPENS_LIST = /\b(ignores?|disabled?|excludes?|exclusions|select|enabled?|rules|linters)\b[^:=]*[:=]/i;

/** Says whether the project's linter has one of these rules switched on by name. Presets are not expanded. */
export async function readLinters(
  read: (path: string) => Promise<string | null>,
): Promise<(ids: readonly string[]) => boolean> {
  const switchedOn = new Set<string>();
  for (const path of CONFIGS) {
    const lines = splitLines((await read(path)) ?? "");
    let isInOffList = false;
    for (const [at, line] of lines.entries()) {
      if (OPENS_LIST.test(line)) isInOffList = /ignore|disable|exclu/i.test(line);
      if (
        isInOffList ||
        /^\s*(#|\/\/)/.test(line) ||
        SWITCHED_OFF.test(line) ||
        /^\s*(Enabled: false|["']off["'])/.test(lines[at + 1] ?? "")
      )
        continue;
      for (const [id] of line.matchAll(/[\w@][\w/@-]+/g)) switchedOn.add(id).add(id.slice(id.lastIndexOf("/") + 1));
    }
  }
  return (ids) => ids.some((id) => switchedOn.has(id));
}
