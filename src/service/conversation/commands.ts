/** What a comment asks for. Its words choose among a few actions, and are otherwise only data. */
import type { ClearingReason } from "../../contract/vocabulary.ts";
import { splitLines } from "../../shared/text.ts";
import { isListed } from "../access.ts";
import { type Connections, platformOf, type Remark, type RepoRef } from "../ports.ts";
import { markerIn } from "../publish/markers.ts";

export type Command = { isAddressed: boolean } & (
  | { action: "clear" | "reopen"; finding?: string; reason?: ClearingReason; rationale: string }
  | { action: "review" | "help" }
  | { action: "ask"; question: string }
);

const MAX_LENGTH = 2000;
const REASON = /false[- ]positive|accepted[- ]risk|not[- ]worth[- ]it/.source;
const FINDING = /[A-Za-z]\d{1,4}|incomplete/.source;
/** `clear S1 false-positive: why`, of which a reason can stand alone. */
const RULING = new RegExp(
  `^(?:(clear|dismiss|reopen)|(${REASON}))\\b(?:[ \\t]+(${FINDING})\\b)?(?:[ \\t]+(?:as )?(${REASON})\\b)?[ \\t]*(:|$|\\s)([\\s\\S]*)`,
  "i",
);

export const botNameOf = ({ settings }: Connections): string => settings.BOT_NAME.replace(/^@/, "");

export function hearsComments(connections: Connections, ref: RepoRef): boolean {
  return platformOf(connections, ref).takesWebhooks && isListed(connections.settings.PUBLISH_REPOS, ref);
}

/** Null for a comment that is meant for people. What it quotes, and our own posts, ask nothing. */
export function commandIn({ body, thread }: Pick<Remark, "body" | "thread">, connections: Connections): Command | null {
  if (markerIn(body)) return null;
  const unquoted = splitLines(body.replace(/^>>>[\s\S]*?^>>>|<!--[\s\S]*?-->/gm, "")).filter(
    (line) => !/^\s*>/.test(line),
  );
  const said = unquoted.join("\n").trim().slice(0, MAX_LENGTH);
  const name = botNameOf(connections).replaceAll(".", "\\.");
  const address = new RegExp(`^[@/]${name}(\\[bot\\])?(?![\\w/-])[\\s,:]*`, "i");
  const isAddressed = address.test(said);
  const text = said.replace(address, "");
  if (!isAddressed && (thread === null || text.startsWith("@"))) return null;
  const [ruling, verb = "clear", alone, finding, named, mark, rationale = ""] = RULING.exec(text) ?? [];
  // "Clear enough, thanks" is no command, and "false positive?" is a question.
  if (ruling && (mark === ":" || (isAddressed && !text.endsWith("?")))) {
    const reason = (alone ?? named)?.toLowerCase().replaceAll(" ", "-") as ClearingReason | undefined;
    const action = verb.toLowerCase() === "reopen" ? "reopen" : "clear";
    return { isAddressed, action, finding, reason, rationale: rationale.trim() };
  }
  if (/^(please )?(re-?)?review( (this |it )?again)?(,? please)?[.!]?$/i.test(text))
    return { isAddressed, action: "review" };
  if (isAddressed && /^(help)?[.?]?$/i.test(text)) return { isAddressed, action: "help" };
  return isAddressed || /\?(\s|$)/.test(text) ? { isAddressed, action: "ask", question: text } : null;
}
