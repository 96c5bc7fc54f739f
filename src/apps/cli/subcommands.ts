/** What can be done with a review that has been stored. */

import { acknowledgmentSchema, clearingSchema } from "../../contract/bodies.ts";
import type { Review } from "../../contract/report.ts";
import type { Assets } from "../../shared/assets.ts";
import { parseFields } from "../../shared/fields.ts";
import { code } from "../../shared/wording.ts";
import type { Client } from "../client/client.ts";
import type { Arguments, Flags } from "./arguments.ts";
import { connectTo, type ServiceConnection, serverOf } from "./connection.ts";
import { refusal } from "./failure.ts";
import { REVIEW_SUBCOMMANDS } from "./flags.ts";
import { Git } from "./git/git.ts";
import { findRepository } from "./git/repository.ts";
import { LastReview, openHome } from "./home.ts";
import { deliver, destinationOf } from "./output.ts";
import { auditLines, gateLines, publicationLines, rulingLines } from "./terminal/answers.ts";
import { terminalReport } from "./terminal/report.ts";
import { TerminalStyle } from "./terminal/style.ts";

interface SubcommandCall extends ServiceConnection {
  id: string;
  words: readonly string[];
  flags: Flags;
}

export function show<T>(answer: T, linesOf: (answer: T, style: TerminalStyle) => string[], flags: Flags): void {
  if (flags.has("json")) deliver(`${JSON.stringify(answer)}\n`);
  else process.stdout.write(`${linesOf(answer, new TerminalStyle(process.stdout)).join("\n")}\n`);
}

async function deciderOf(flags: Flags): Promise<string | undefined> {
  return flags.text("by") ?? (await new Git(process.cwd()).line(["config", "--get", "user.name"])) ?? undefined;
}

/** The token goes along only where there is a pull request to tell. */
async function clientFor({ client, withTokens, id }: SubcommandCall): Promise<Client> {
  const pull = (await client.get(id))?.pull_request;
  return pull ? withTokens([pull.host ?? "github"]) : client;
}

async function reviewOf({ client, id }: SubcommandCall): Promise<Review> {
  for await (const { event, data } of client.events(id, { patches: true }))
    if (event === "report") return { report: data.report, patches: data.patches ?? [] };
  throw refusal("The review ended without a report.");
}

async function rule(action: "clear" | "reopen", call: SubcommandCall): Promise<number> {
  const { id, words, flags } = call;
  const rationale = flags.text("rationale");
  if (!rationale?.trim()) throw refusal("Say why with `--rationale`, for the audit trail.");
  const { reason } = parseFields([["reason", flags.text("reason")]], clearingSchema.pick({ reason: true }));
  const client = await clientFor(call);
  show(
    await client[action](id, words[0] ?? "", { rationale, reason: reason ?? undefined, by: await deciderOf(flags) }),
    rulingLines,
    flags,
  );
  return 0;
}

/** Each resolves to the exit status. */
const ACTIONS: Record<keyof typeof REVIEW_SUBCOMMANDS, (call: SubcommandCall) => Promise<number>> = {
  async gate({ client, id, words, flags }) {
    const answer = await client.gate(id);
    if (answer.caveats && words.length === 0)
      throw refusal(
        `The last review was narrowed to paths or previewed a config, so it does not answer for the change. Review all of it, or use ${code(`gate ${id}`)}.`,
      );
    show(answer, gateLines, flags);
    return answer.gate === "open" ? 0 : 1;
  },
  clear: (call) => rule("clear", call),
  reopen: (call) => rule("reopen", call),
  async acknowledge({ client, id, words: [finding = "", word = ""], flags }) {
    const answer = acknowledgmentSchema.shape.answer.safeParse(word).data;
    if (!answer) throw refusal(`The answer must be yes or defer, not ${code(word)}.`);
    show(await client.acknowledge(id, finding, { answer, by: await deciderOf(flags) }), rulingLines, flags);
    return 0;
  },
  async audit({ client, id, flags }) {
    show(await client.audit(id), auditLines, flags);
    return 0;
  },
  async export(call) {
    const { format, file } = destinationOf(call.flags);
    if (format) deliver(new Uint8Array(await (await call.client.export(call.id, format)).arrayBuffer()), file);
    else process.stdout.write(terminalReport(await reviewOf(call), new TerminalStyle(process.stdout)));
    return 0;
  },
  async publish(call) {
    const { id, flags } = call;
    const fields = { confirm: flags.has("confirm"), as_verdict: flags.has("as-verdict") };
    show(await (await clientFor(call)).publish(id, fields), publicationLines, flags);
    return 0;
  },
};

export async function runSubcommand(
  name: keyof typeof ACTIONS,
  { words, flags }: Arguments,
  assets: Assets,
): Promise<number> {
  const needed = REVIEW_SUBCOMMANDS[name].registeredArguments.length - 1;
  if (words.length < needed || words.length > needed + 1)
    throw refusal(`Usage: deep-review ${name} ${REVIEW_SUBCOMMANDS[name].usage()}`);
  const server = serverOf(flags);
  const store = openHome();
  const folder = async (): Promise<string> => (await findRepository(process.cwd()))?.git.folder ?? process.cwd();
  const id = words[needed] ?? (await new LastReview(store, await folder(), server).get());
  return ACTIONS[name]({ ...(await connectTo(server, { store, assets }, false)), id, words, flags });
}
