import * as z from "zod";
import { bytesWithin } from "../../../shared/bytes.ts";
import { Problem } from "../../../shared/problem.ts";
import { type Asker, Refusal, rateLimited, refusalOf } from "./refusal.ts";

const JSON_TYPE = "application/vnd.github+json";
/** GitHub itself gives up on a request after 10 s. */
const ANSWER_MS = 15_000;
const DOWNLOAD_MS = 120_000;
const MAX_REDIRECTS = 3;
const MAX_JSON_BYTES = 12 * 1024 * 1024;
export const PAGE_SIZE = 100;

const graphqlSchema = z.object({
  data: z.unknown().optional(),
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).default([]),
});

export interface GitHubConnection {
  apiUrl: string;
  /** `owner/name`. */
  repo: string;
  token: string | null;
  signal: AbortSignal;
}

function nonsense(): Problem {
  return new Problem("github_unavailable", "GitHub's answer was cut off, too large, or could not be understood.", 502);
}

/**
 * GitHub's API, for one repository. Every failure is a `Problem`. Octokit is not used, because it leaves redirects to
 * `fetch`, and on Workers that hands the token to whatever host a redirect names.
 */
export class GitHub implements Asker {
  readonly repo: string;
  readonly hasToken: boolean;
  readonly #connection: GitHubConnection;
  readonly #root: string;

  constructor(connection: GitHubConnection) {
    this.repo = connection.repo;
    this.hasToken = connection.token !== null;
    this.#connection = connection;
    this.#root = connection.apiUrl.replace(/\/+$/, "");
  }

  /** The same connection, whose requests also end with `signal`. */
  until(signal: AbortSignal): GitHub {
    return new GitHub({ ...this.#connection, signal: AbortSignal.any([this.#connection.signal, signal]) });
  }

  /** A path is below `/repos/owner/name`, unless it starts with a slash. The caller encodes its parts. */
  async get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return this.#parse(await this.#send(this.#url(path), JSON_TYPE, ANSWER_MS), schema);
  }

  async post<T>(path: string, body: object, schema: z.ZodType<T>): Promise<T> {
    return this.#parse(await this.#send(this.#url(path), JSON_TYPE, ANSWER_MS, body), schema);
  }

  /** One page of 100, counted from 1. */
  page<T>(path: string, page: number, schema: z.ZodType<T>): Promise<T> {
    return this.get(`${path}${path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}&page=${page}`, schema);
  }

  /** A diff, an archive or a file. Reading the body can still fail. */
  download(path: string, accept: string = JSON_TYPE): Promise<Response> {
    return this.#send(this.#url(path), accept, DOWNLOAD_MS);
  }

  /** `$owner` and `$name` are supplied to a query that declares them. Data that fits is taken despite errors beside it. */
  async graphql<T>(query: string, variables: object, schema: z.ZodType<T>): Promise<T> {
    const [owner, name] = this.repo.split("/");
    const body = { query, variables: { ...(query.includes("$owner") && { owner, name }), ...variables } };
    const response = await this.#send(
      `${this.#root.replace(/\/api\/v3$/, "/api")}/graphql`,
      JSON_TYPE,
      ANSWER_MS,
      body,
    );
    const { data, errors } = await this.#parse(response, graphqlSchema);
    const parsed = schema.safeParse(data);
    if (parsed.success) return parsed.data;
    if (errors.length === 0) throw nonsense();
    const words = errors.map(({ message }) => message).join(" ");
    if (errors.some(({ type }) => type?.startsWith("RATE_LIMIT")))
      throw new Refusal(rateLimited(response.headers, this), 429, words);
    const status = errors.some(({ type }) => type === "FORBIDDEN")
      ? 403
      : errors.some(({ type }) => type === "NOT_FOUND")
        ? 404
        : 422;
    throw await refusalOf(Response.json({ message: words }, { status }), this);
  }

  #url(path: string): string {
    return path.startsWith("/") ? this.#root + path : `${this.#root}/repos/${this.repo}/${path}`;
  }

  async #parse<T>(response: Response, schema: z.ZodType<T>): Promise<T> {
    const json = bytesWithin(response.body, MAX_JSON_BYTES).then(
      (bytes) => bytes && JSON.parse(new TextDecoder().decode(bytes)),
    );
    const parsed = schema.safeParse(await json.catch(() => undefined));
    this.#connection.signal.throwIfAborted();
    if (!parsed.success) throw nonsense();
    return parsed.data;
  }

  async #send(address: string, accept: string, limitMs: number, body?: object): Promise<Response> {
    const home = new URL(address);
    let url = home;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const response = await this.#fetch(url, url.origin === home.origin, accept, limitMs, body);
      if (response.ok) return response;
      const location = response.status < 400 ? response.headers.get("location") : null;
      if (!location || !URL.canParse(location, url)) throw await refusalOf(response, this);
      await response.body?.cancel();
      url = new URL(location, url);
      // Archives are served from another host, by a link that needs no token. Nothing else may leave this one.
      const isDownload = limitMs === DOWNLOAD_MS && (url.protocol === "https:" || url.protocol === home.protocol);
      if (url.origin !== home.origin && !isDownload) break;
    }
    throw new Problem(
      "github_refused",
      "GitHub redirected to an address that is not followed. Check GITHUB_API_URL.",
      502,
    );
  }

  async #fetch(url: URL, isHome: boolean, accept: string, limitMs: number, body?: object): Promise<Response> {
    const { token, signal } = this.#connection;
    const headers = {
      accept,
      "user-agent": "deep-review",
      "x-github-api-version": "2022-11-28",
      ...(isHome && token !== null && { authorization: `Bearer ${token}` }),
      ...(body && { "content-type": "application/json" }),
    };
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), ANSWER_MS);
    try {
      return await fetch(url, {
        method: body ? "POST" : "GET",
        headers,
        body: body && JSON.stringify(body),
        redirect: "manual",
        signal: AbortSignal.any([signal, silence.signal, AbortSignal.timeout(limitMs)]),
      });
    } catch {
      signal.throwIfAborted();
      throw new Problem("github_unavailable", "GitHub could not be reached, or did not answer in time.", 502);
    } finally {
      clearTimeout(timer);
    }
  }
}
