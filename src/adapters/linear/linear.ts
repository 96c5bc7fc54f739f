import * as z from "zod";
import type { Ticket } from "../../engine/ingest/pull-request.ts";
import type { TicketTracker } from "../../service/ports.ts";
import { byText } from "../../shared/collections.ts";
import { Problem } from "../../shared/problem.ts";
import { code, shortened } from "../../shared/wording.ts";
import { ticketOf } from "./ticket.ts";

const PUBLIC_API_URL = "https://api.linear.app/graphql";
const ANSWER_MS = 10_000;

const ATTACHMENTS = `query Attachments($id: String!) {
  issue(id: $id) { attachments(first: 100) { nodes { url createdAt metadata } } }
}`;
const TICKET = `query Ticket($url: String!, $branch: String!) {
  attachmentsForURL(url: $url, first: 1) { nodes { issue { identifier title url description } } }
  issueVcsBranchSearch(branchName: $branch) { identifier title url description }
}`;

const answerSchema = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(
      z.object({
        message: z.string().default(""),
        extensions: z.object({ type: z.string().optional(), code: z.string().optional() }).default({}),
      }),
    )
    .default([]),
});
const attachmentSchema = z.object({
  url: z.string(),
  createdAt: z.string(),
  metadata: z.object({ status: z.string() }).catch({ status: "" }),
});
const attachmentsSchema = z.object({
  issue: z.object({ attachments: z.object({ nodes: z.array(attachmentSchema) }) }),
});
const issueSchema = z.object({
  identifier: z.string(),
  title: z.string(),
  url: z.string(),
  description: z.string().nullable(),
});
const ticketSchema = z.object({
  attachmentsForURL: z.object({ nodes: z.array(z.object({ issue: issueSchema })) }),
  issueVcsBranchSearch: issueSchema.nullable(),
});

export interface LinearSettings {
  apiKey: string;
  /** The GraphQL endpoint. */
  apiUrl?: string;
  signal: AbortSignal;
}

function unavailable(cause: string): Problem {
  return new Problem("linear_unavailable", `Linear ${cause}.`, 502);
}

function rankOf({ url, metadata }: z.infer<typeof attachmentSchema>): number {
  if (!/\/pull\/\d/.test(url)) return 3;
  return ["merged", "closed"].indexOf(metadata.status) + 1;
}

/** Linear's API, for finding a ticket's pull request and a pull request's ticket. Every failure is a `Problem`. */
export class Linear implements TicketTracker {
  readonly #settings: LinearSettings;

  constructor(settings: LinearSettings) {
    this.#settings = settings;
  }

  /** URLs attached to the ticket, best first: open pull requests before merged and closed ones, and the newest first. */
  async attachedUrls(id: string): Promise<string[]> {
    const answer = await this.#ask(ATTACHMENTS, { id }, attachmentsSchema);
    if (!answer)
      throw new Problem(
        "ticket_not_found",
        `Linear has no ticket ${code(shortened(id))}, or the API key has no access to it.`,
        404,
      );
    return answer.issue.attachments.nodes
      .sort((a, b) => rankOf(a) - rankOf(b) || byText(b.createdAt, a.createdAt))
      .map(({ url }) => url);
  }

  /** The ticket that the pull request is attached to, or else the one that its branch is named for. */
  async ticketFor({ url, branch }: { url: string; branch: string }): Promise<Ticket | null> {
    const answer = await this.#ask(TICKET, { url, branch }, ticketSchema);
    const issue = answer?.attachmentsForURL.nodes[0]?.issue ?? answer?.issueVcsBranchSearch;
    return issue ? ticketOf(issue.identifier, issue.title, issue.url, issue.description ?? "") : null;
  }

  /** Null if Linear has no such thing. */
  async #ask<T>(query: string, variables: object, schema: z.ZodType<T>): Promise<T | null> {
    const response = await this.#post(JSON.stringify({ query, variables }));
    const { data, errors = [] } = answerSchema.safeParse(await response.json().catch(() => null)).data ?? {};
    this.#settings.signal.throwIfAborted();
    const parsed = schema.safeParse(data);
    if (parsed.success) return parsed.data;

    // Linear gives most errors status 400, so their kind is in the body.
    const kinds = errors.map(({ extensions }) => `${extensions.type} ${extensions.code}`).join(" ");
    if (response.status === 429 || /ratelimit/i.test(kinds))
      throw unavailable("has had too many requests with this API key. Try again later");
    if ([401, 403].includes(response.status) || /authentication|forbidden/i.test(kinds))
      throw new Problem(
        "linear_token_refused",
        "Linear refused the API key: it is wrong, revoked or may not read.",
        403,
      );
    if (errors.some(({ message }) => /not found/i.test(message))) return null;
    throw unavailable(
      response.ok ? "gave an answer that could not be understood" : `answered with status ${response.status}`,
    );
  }

  async #post(body: string): Promise<Response> {
    const { apiKey, apiUrl = PUBLIC_API_URL, signal } = this.#settings;
    try {
      return await fetch(apiUrl, {
        method: "POST",
        headers: { authorization: apiKey, "content-type": "application/json" },
        body,
        // On Workers a redirect would take the key along.
        redirect: "manual",
        signal: AbortSignal.any([signal, AbortSignal.timeout(ANSWER_MS)]),
      });
    } catch {
      signal.throwIfAborted();
      throw unavailable("could not be reached, or did not answer in time");
    }
  }
}
