/** The root's `.deep-review.json`, and those of packages. Each governs its folder, and the nearest has the last word. */
import { type Gap, gap } from "../../../contract/gaps.ts";
import type { Severity } from "../../../contract/vocabulary.ts";
import { matchesPath } from "../../../shared/globs.ts";
import { folderOf } from "../../../shared/paths.ts";
import { code, listed } from "../../../shared/wording.ts";
import type { Diff } from "../diff/types.ts";
import type { StatedRole } from "../roles/stated.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { CONFIG_PATH, type Config, isConfig, readConfig } from "./config.ts";

/** Those that govern no changed file only give roles to callers. */
const MAX_ELSEWHERE = 200;

/** What the configs say of one rule in one file. */
export interface RuleConfig {
  level: Severity | "off" | undefined;
  threshold: { limit: number; source: string } | undefined;
}

export interface Instruction {
  /** The config that gives it. */
  source: string;
  /** As from the root. */
  pattern: string;
  text: string;
}

interface Governing {
  config: Config;
  source: string;
  /** Whether a pattern of this config covers the file. */
  covers(pattern: string): boolean;
}

interface ConfigsInput {
  diff: Diff;
  snapshot: Snapshot | null;
  oldText(path: string): Promise<string | null>;
  /** By path, texts to use in place of all that the repository has. */
  previewed: Readonly<Record<string, string>> | undefined;
  /** The files that are reviewed. Only the faults of their configs are named. */
  paths: readonly string[];
  ruleIds: readonly string[];
}

function configsAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === "" ? [CONFIG_PATH] : [`${folder}/${CONFIG_PATH}`, ...configsAbove(folder)];
}

export class Configs {
  readonly gaps: Gap[] = [];
  readonly #byPath = new Map<string, Config>();
  readonly #instructions = new Map<Config, Instruction[]>();

  static async read({ diff, snapshot, oldText, previewed, paths, ruleIds }: ConfigsInput): Promise<Configs> {
    const configs = new Configs();
    const governing = new Set([CONFIG_PATH, ...paths.flatMap(configsAbove)]);
    const known = previewed
      ? Object.keys(previewed)
      : [...(snapshot?.list() ?? []), ...diff.files.map(({ path, oldPath }) => oldPath ?? path)].filter(isConfig);
    const elsewhere = known.filter((path) => !governing.has(path)).slice(0, MAX_ELSEWHERE);
    for (const path of new Set([CONFIG_PATH, ...known.filter((one) => governing.has(one)), ...elsewhere])) {
      const text = previewed ? previewed[path] : await oldText(path);
      if (text === null || text === undefined) continue;
      const { config, gaps } = readConfig(path, text, ruleIds);
      configs.#add(path, config);
      if (governing.has(path)) configs.gaps.push(...gaps);
    }
    if (previewed) {
      const used = known.filter((path) => governing.has(path));
      const text = `The committed settings: this is a preview with ${used.length > 0 ? listed(used.map(code)) : "none"} in their place.`;
      configs.gaps.push(gap("config-previewed", text, used));
    }
    return configs;
  }

  isIgnored(path: string): boolean {
    return this.#over(path).some(({ config, covers }) => config.ignore.some(covers));
  }

  roleOf(path: string): StatedRole | undefined {
    const fitting = ({ config, covers }: Governing): StatedRole[] =>
      Object.entries(config.roles).flatMap(([pattern, role]) => (covers(pattern) ? [role] : []));
    return this.#over(path).reverse().flatMap(fitting).at(-1);
  }

  forRule(rule: string, path: string): RuleConfig {
    const found: RuleConfig = { level: undefined, threshold: undefined };
    for (const { config, source, covers } of this.#over(path)) {
      const isOff = Object.entries(config.off).some(([pattern, rules]) => rules.includes(rule) && covers(pattern));
      const limit = config.thresholds[rule];
      found.level ??= isOff ? "off" : config.severities[rule];
      found.threshold ??= limit === undefined ? undefined : { limit, source };
    }
    return found;
  }

  isUnsuppressible(rule: string, path: string): boolean {
    return this.#over(path).some(({ config }) => config.unsuppressible.includes(rule));
  }

  /** Each instruction is always the same object. */
  instructionsFor(paths: readonly string[]): Instruction[] {
    const fitting = ({ config, covers }: Governing): Instruction[] =>
      Object.keys(config.instructions).flatMap(
        (pattern, at) => (covers(pattern) && this.#instructions.get(config)?.[at]) || [],
      );
    return [...new Set(paths.flatMap((path) => this.#over(path).reverse().flatMap(fitting)))];
  }

  #add(source: string, config: Config): void {
    const prefix = source.slice(0, -CONFIG_PATH.length);
    const instructions = Object.entries(config.instructions).map(([own, text]) => {
      const pattern = prefix && (/^\/|\/./.test(own) ? prefix + own.replace(/^\.?\//, "") : `${prefix}**/${own}`);
      return { source, pattern: pattern || own, text };
    });
    this.#byPath.set(source, config);
    this.#instructions.set(config, instructions);
  }

  /** The nearest first. */
  #over(path: string): Governing[] {
    if (this.#byPath.size === 0) return [];
    return configsAbove(path).flatMap((source) => {
      const config = this.#byPath.get(source);
      // macOS may spell an accent as two characters, in a name or in a pattern that was copied from one.
      const inner = path.slice(source.length - CONFIG_PATH.length).normalize();
      return config ? [{ config, source, covers: (pattern: string) => matchesPath(pattern.normalize(), inner) }] : [];
    });
  }
}
