import { constants } from "node:os";
import manifest from "../../../package.json" with { type: "json" };
import { codeOf } from "../../adapters/stores/disk/files.ts";
import type { Assets } from "../../shared/assets.ts";
import { Problem } from "../../shared/problem.ts";
import { ServiceError } from "../client/client.ts";
import { commandOf, type Flags, readArguments } from "./arguments.ts";
import { messageOf, refusal } from "./failure.ts";
import { REVIEW_SUBCOMMANDS, withFlagNames } from "./flags.ts";
import { runReview } from "./review.ts";
import { ProgressLine } from "./terminal/progress.ts";
import { harmless } from "./terminal/text.ts";

const ERROR_STATUS = 2;

/** They are loaded when asked for, so that a review starts without them. */
const OTHER_SUBCOMMANDS = {
  list: async (flags: Flags, assets: Assets) => (await import("./history.ts")).list(flags, assets),
  feedback: async (flags: Flags, assets: Assets) => (await import("./history.ts")).feedback(flags, assets),
  doctor: async (flags: Flags, assets: Assets) => (await import("./doctor.ts")).doctor(flags, assets),
  mcp: async (flags: Flags, assets: Assets) => (await import("./mcp.ts")).mcp(flags, assets),
  serve: async (flags: Flags, assets: Assets) => (await import("./serve.ts")).serve(flags, assets),
};

const actsOnReview = (name: string): name is keyof typeof REVIEW_SUBCOMMANDS => name in REVIEW_SUBCOMMANDS;

function explanationOf(error: unknown): string {
  if (error instanceof ServiceError || error instanceof Problem) {
    if (error.code === "missing_api_key") return "The service needs a key in DEEP_REVIEW_KEY.";
    if (error.code === "wrong_api_key") return "The service refused the key in DEEP_REVIEW_KEY.";
    return error.code === "command_refused" ? error.message : withFlagNames(error.message);
  }
  // The system's own errors name their cause. Any other is a fault of the command.
  return (error instanceof Error && !("syscall" in error) && error.stack) || messageOf(error);
}

async function run(argv: string[], progress: ProgressLine, assets: Assets): Promise<number> {
  const args = readArguments(argv);
  if (args.flags.has("help") || args.flags.has("version")) {
    process.stdout.write(
      args.flags.has("help") ? commandOf(args.subcommand).helpInformation() : `${manifest.version}\n`,
    );
    return 0;
  }
  const { subcommand, words, flags } = args;
  if (subcommand === null) return runReview(args, progress, assets);
  if (actsOnReview(subcommand)) return (await import("./subcommands.ts")).runSubcommand(subcommand, args, assets);
  if (subcommand === "fix") return (await import("./fix/fix.ts")).fix(args, assets);
  if (words.length > 0) throw refusal(`Usage: deep-review ${subcommand} ${commandOf(subcommand).usage()}`);
  return OTHER_SUBCOMMANDS[subcommand](flags, assets);
}

function flushed(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write("", () => setImmediate(resolve)));
}

/** Runs the command, and ends the process. */
export async function main(argv: string[], assets: Assets): Promise<never> {
  const progress = new ProgressLine();
  let hasFailed = false;
  const fail = (error: unknown): number => {
    progress.clear();
    if (!hasFailed) process.stderr.write(`deep-review: ${harmless(explanationOf(error))}\n`);
    hasFailed = true;
    return ERROR_STATUS;
  };
  // A reader that has seen enough, such as `head`, does not change the verdict.
  process.stdout.on("error", (error) => codeOf(error) === "EPIPE" || fail(error));
  process.stderr.on("error", () => undefined);
  // Node's own status for a crash is 1, which would read as a verdict.
  process.on("uncaughtException", (error) => process.exit(fail(error)));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => {
      progress.clear();
      process.exit(128 + constants.signals[signal]);
    });

  const status = await run(argv, progress, assets).catch(fail);
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  // After an error, git or standard input may still be open.
  process.exit(hasFailed ? ERROR_STATUS : status);
}
