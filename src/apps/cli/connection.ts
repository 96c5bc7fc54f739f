import type { HostName } from "../../contract/vocabulary.ts";
import { Client, type ClientSettings } from "../client/client.ts";
import type { Flags } from "./arguments.ts";
import { refusal } from "./failure.ts";
import type { Local } from "./local-service.ts";

export interface ServiceConnection {
  client: Client;
  /** Carries the user's tokens for these hosts, so it is only for calls that reach them. */
  withTokens(hosts: readonly HostName[]): Client;
}

/** Null for a review in this process. */
export function serverOf(flags: Flags): string | null {
  const text = flags.text("server");
  if (text === undefined) return null;
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash)
    return url.href.replace(/\/+$/, "");
  throw refusal("`--server` must be an address such as `https://review.example.com`. Its key goes in DEEP_REVIEW_KEY.");
}

function secretIn(...names: string[]): string | undefined {
  const name = names.find((one) => process.env[one]?.trim());
  const secret = name && process.env[name]?.trim();
  if (secret && !/^[!-~]+$/.test(secret)) throw refusal(`${name} holds a character that no key has.`);
  return secret;
}

export async function connectTo(server: string | null, local: Local, usesModel: boolean): Promise<ServiceConnection> {
  const clientWith = server
    ? (tokens: Partial<ClientSettings>) => new Client({ ...tokens, url: server, apiKey: secretIn("DEEP_REVIEW_KEY") })
    : (await import("./local-service.ts")).localService(local, usesModel);
  const client = clientWith({});
  if (server && usesModel && !(await client.health()).model.configured)
    throw refusal(
      `\`--model\` needs a model, and the service at ${server} has no ANTHROPIC_API_KEY or OPENAI_* setting.`,
    );
  const withTokens = (hosts: readonly HostName[]): Client =>
    clientWith({
      githubToken: hosts.includes("github") ? secretIn("GITHUB_TOKEN", "GH_TOKEN") : undefined,
      gitlabToken: hosts.includes("gitlab") ? secretIn("GITLAB_TOKEN") : undefined,
    });
  return { client, withTokens };
}
