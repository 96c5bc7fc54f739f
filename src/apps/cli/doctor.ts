/** Tries the services that this shell's variables name, or those of a running service. */
import { connect } from "../../adapters/connect.ts";
import { connectRedis } from "../../adapters/connect-process.ts";
import type { Diagnosis } from "../../contract/diagnosis.ts";
import { teamOf } from "../../service/access.ts";
import { diagnose } from "../../service/doctor/diagnose.ts";
import { repoNamed } from "../../service/doctor/platforms.ts";
import { NO_LIMITS } from "../../service/runtime-limits.ts";
import { readSettings } from "../../service/settings.ts";
import type { Assets } from "../../shared/assets.ts";
import { plural } from "../../shared/wording.ts";
import type { Flags } from "./arguments.ts";
import { connectTo, serverOf } from "./connection.ts";
import { withFlagNames } from "./flags.ts";
import { findRepository } from "./git/repository.ts";
import { openHome } from "./home.ts";
import { show } from "./subcommands.ts";
import { repoAt } from "./target.ts";
import type { TerminalStyle } from "./terminal/style.ts";
import { oneLine } from "./terminal/text.ts";

/** With the settings that `serve` would read. */
async function diagnoseHere(repo: string | undefined, assets: Assets): Promise<Diagnosis> {
  const settings = readSettings({ ...process.env, GITHUB_TOKEN: process.env.GITHUB_TOKEN || process.env.GH_TOKEN });
  const usual = connect(settings, assets, undefined, NO_LIMITS);
  const kept = settings.REDIS_URL
    ? await connectRedis(settings.REDIS_URL)
    : !usual.store.durable && { store: openHome() };
  const backend = { ...usual, ...kept };
  const team = teamOf(backend, repo === undefined ? null : repoNamed(backend, repo));
  const principal = { team, name: null, account: "doctor", isTrusted: true };
  return diagnose({ backend, principal, signal: new AbortController().signal }, repo);
}

function linesOf({ checks }: Diagnosis, { colours: { dim, green, red } }: TerminalStyle): string[] {
  const marks = { ok: green("ok     "), failed: red("FAILED "), skipped: dim("skipped") };
  const rows = checks.flatMap(({ name, state, detail, advice }) => [
    `${marks[state]}  ${oneLine(`${name}. ${detail}`)}`,
    ...(advice ? [`         ${oneLine(withFlagNames(advice))}`] : []),
  ]);
  const failures = checks.filter(({ state }) => state === "failed").length;
  return [...rows, "", failures > 0 ? `${plural(failures, "check")} failed.` : "All that is set up works."];
}

export async function doctor(flags: Flags, assets: Assets): Promise<number> {
  const server = serverOf(flags);
  const remotes = flags.has("repo") ? [] : ((await findRepository(process.cwd()))?.remotes ?? []);
  const repo = flags.text("repo") ?? remotes.flatMap((remote) => repoAt(remote) ?? [])[0];
  const diagnosis = server
    ? await (await connectTo(server, { store: openHome(), assets }, false)).client.doctor(repo)
    : await diagnoseHere(repo, assets);
  show(diagnosis, linesOf, flags);
  return diagnosis.ok ? 0 : 1;
}
