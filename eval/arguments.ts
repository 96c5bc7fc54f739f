import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, parseEnv } from "node:util";
import { z } from "zod";
import { DEFAULT_MODEL, modelFor } from "../src/adapters/models/index.ts";
import type { Model } from "../src/engine/model-review/model.ts";
import { readSettings } from "../src/service/settings.ts";
import { CommandError, messageOf, readText } from "./command.ts";
import { type Plan, VARIANTS } from "./evaluate.ts";
import { readLabels, select } from "./labels.ts";

const ROOT = realpathSync(fileURLToPath(new URL("..", import.meta.url)));
const USAGE = "Usage: npm run eval -- LABELS.jsonl CLONES [options]. The options are listed in eval/run.ts.";

const OPTIONS = {
  only: { type: "string" },
  depth: { type: "string" },
  variants: { type: "string" },
  recordings: { type: "string" },
  model: { type: "string" },
  live: { type: "boolean" },
  "env-file": { type: "string" },
  details: { type: "boolean" },
  "no-judge": { type: "boolean" },
} as const;

const list = z.string().transform((text) => [...new Set(text.split(",").map((item) => item.trim()))]);
const choicesSchema = z.object({
  only: list.default([]),
  depth: z.enum(["quick", "standard", "deep"]).default("standard"),
  variants: list.pipe(z.array(z.enum(VARIANTS))).default([...VARIANTS]),
});

function parse(args: string[]) {
  try {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    return { ...values, ...choicesSchema.parse(values), positionals };
  } catch (error) {
    throw new CommandError(`${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}\n${USAGE}`);
  }
}

/** Follows links, also where the path's end does not exist yet. */
function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}

function recordingsFolder(given: string | undefined): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const folder = realPathOf(resolve(given ?? join(cache, "deep-review", "eval")));
  if (`${folder}${sep}`.startsWith(`${ROOT}${sep}`))
    throw new CommandError(`Recordings hold other people's code, so ${folder} must lie outside this repository.`);
  return folder;
}

/** Never from the shell: a key that is exported for some other tool must not be spent here. */
function liveModel(file: string, model: string | undefined): Model {
  const settings = readSettings(parseEnv(readText(file).replaceAll("\r", "")));
  const live = modelFor({ ...settings, ANTHROPIC_MODEL: model, OPENAI_MODEL: model ?? settings.OPENAI_MODEL });
  if (!live) throw new CommandError(`--live needs ANTHROPIC_API_KEY, OPENAI_API_KEY or OPENAI_BASE_URL in ${file}.`);
  return live;
}

export function readArguments(args: string[]): Plan & { showsDetails: boolean } {
  const given = parse(args);
  const [labels, clones, ...surplus] = given.positionals;
  if (!labels || !clones || surplus.length > 0) throw new CommandError(USAGE);
  if (given["env-file"] && !given.live) throw new CommandError("--env-file is read only with --live.");
  const live = given.live ? liveModel(given["env-file"] ?? join(ROOT, ".dev.vars"), given.model) : null;
  return {
    pulls: select(readLabels(labels), given.only),
    clones,
    variants: given.variants,
    depth: given.depth,
    recordings: recordingsFolder(given.recordings),
    modelName: live?.name ?? (given.model?.trim() || DEFAULT_MODEL),
    live,
    isJudged: !given["no-judge"],
    showsDetails: given.details === true,
  };
}
