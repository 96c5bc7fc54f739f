/** The subcommands that look across reviews. */
import { type Feedback, listQuerySchema, type ReviewList } from "../../contract/history.ts";
import type { Assets } from "../../shared/assets.ts";
import { parseFields } from "../../shared/fields.ts";
import { plural } from "../../shared/wording.ts";
import type { Client } from "../client/client.ts";
import type { Flags } from "./arguments.ts";
import { connectTo, serverOf } from "./connection.ts";
import { refusal } from "./failure.ts";
import { changeIdOf, findRepository } from "./git/repository.ts";
import { openHome } from "./home.ts";
import { show } from "./subcommands.ts";
import { section } from "./terminal/report.ts";
import type { TerminalStyle } from "./terminal/style.ts";
import { oneLine } from "./terminal/text.ts";

async function clientFor(flags: Flags, assets: Assets): Promise<Client> {
  return (await connectTo(serverOf(flags), { store: openHome(), assets }, false)).client;
}

function listLines({ reviews, next }: ReviewList, { colours: { dim, green, red } }: TerminalStyle): string[] {
  const rows = reviews.map(({ id, timestamp, target, change_id: change, gate, decision, findings }) => {
    const state = (gate === "open" ? green : red)(`${gate} ${decision.padEnd(20)}`);
    return `${dim(timestamp.slice(0, 16).replace("T", " "))}  ${oneLine(id)}  ${state}  ${oneLine(change ?? target)}, ${plural(findings, "finding")}`;
  });
  return [
    ...(rows.length > 0 ? rows : ["There are no reviews."]),
    ...(next ? [dim(`For more, add --cursor ${oneLine(next)}`)] : []),
  ];
}

function feedbackLines({ repo, rules, lessons }: Feedback, style: TerminalStyle): string[] {
  if (rules.length === 0) return [`No finding in ${oneLine(repo)} has been fixed or dismissed yet.`];
  const tallies = rules.map(({ rule, fixed, dismissed, accepted }) =>
    oneLine(`${rule}: ${fixed} fixed, ${dismissed} dismissed, ${accepted} accepted`),
  );
  const learnt = lessons.flatMap(({ id, rule, role, folder, dismissals, config }) => [
    oneLine(`${id}  ${rule} in ${role} files${folder && ` under ${folder}/`}, dismissed ${dismissals} times`),
    ...(config ? [`  For good, in .deep-review.json: ${oneLine(config)}`] : []),
  ]);
  return [...section("By rule", tallies, style), ...section("Lessons", learnt, style)];
}

export async function list(flags: Flags, assets: Assets): Promise<number> {
  const given = Object.keys(listQuerySchema.shape).map((name) => [name, flags.text(name.replace("_", "-"))] as const);
  show(await (await clientFor(flags, assets)).list(parseFields(given, listQuerySchema)), listLines, flags);
  return 0;
}

export async function feedback(flags: Flags, assets: Assets): Promise<number> {
  const here = flags.has("repo") ? null : await findRepository(process.cwd());
  const repo = flags.text("repo") ?? (here && changeIdOf(here).split(":")[0]);
  if (!repo) throw refusal("This is no git repository, so name one with `--repo`.");
  const client = await clientFor(flags, assets);
  const lesson = flags.text("forget");
  if (lesson) await client.forget(repo, lesson);
  show(await client.feedback(repo), feedbackLines, flags);
  return 0;
}
