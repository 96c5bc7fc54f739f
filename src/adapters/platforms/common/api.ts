import * as z from "zod";
import { HOSTS, type HostName } from "../../../contract/vocabulary.ts";
import { bytesWithin } from "../../../shared/bytes.ts";
import { Problem } from "../../../shared/problem.ts";
import { type Asker, outage, refusalOf } from "./refusal.ts";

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

type GraphqlAnswer = z.infer<typeof graphqlSchema>;

export interface Connection {
  apiUrl: string;
  /** `owner/name`, or with subgroups between them. */
  repo: string;
  token: string | null;
  signal: AbortSignal;
}

/** How one host wants to be asked. */
export interface Manners {
  host: HostName;
  /** The setting that holds its address. */
  setting: string;
  /** Below the API's root. */
  pathOf(repo: string): string;
  headers: Record<string, string>;
  mode?: "same-origin";
}

interface Message {
  method?: "POST" | "PUT";
  body?: object;
  accept?: string | undefined;
}

/**
 * A host's API, for one repository. Every failure is a `Problem`. The hosts' own clients are not used, because they leave
 * redirects to `fetch`, and on Workers that hands the token to whatever host a redirect names.
 */
export abstract class HostApi implements Asker {
  readonly host: HostName;
  readonly repo: string;
  readonly hasToken: boolean;
  protected readonly root: string;
  protected readonly connection: Connection;
  readonly #manners: Manners;

  constructor(manners: Manners, connection: Connection) {
    this.host = manners.host;
    this.repo = connection.repo;
    this.hasToken = connection.token !== null;
    this.root = connection.apiUrl.replace(/\/+$/, "");
    this.connection = connection;
    this.#manners = manners;
  }

  /** The same connection, with another signal. */
  protected abstract with(signal: AbortSignal): HostApi;

  /** The repository's name is supplied to the query. Data that fits is taken despite errors beside it. */
  abstract graphql<T>(query: string, variables: object, schema: z.ZodType<T>): Promise<T>;

  /** The same connection, whose requests also end with `signal`. */
  until(signal: AbortSignal): HostApi {
    return this.with(AbortSignal.any([this.connection.signal, signal]));
  }

  /** A path is below the repository's, unless it starts with a slash. The caller encodes its parts. */
  async get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return this.#parse(await this.#send(this.#url(path), ANSWER_MS), schema);
  }

  async post<T>(path: string, body: object, schema: z.ZodType<T>): Promise<T> {
    return this.#parse(await this.#send(this.#url(path), ANSWER_MS, { method: "POST", body }), schema);
  }

  async put<T>(path: string, body: object, schema: z.ZodType<T>): Promise<T> {
    return this.#parse(await this.#send(this.#url(path), ANSWER_MS, { method: "PUT", body }), schema);
  }

  /** A page, and the path of the next. Only the query is taken from the host's link, whose address a proxy may get wrong. */
  async linkedPage<T>(path: string, schema: z.ZodType<T>): Promise<{ items: T[]; next: string | null }> {
    const response = await this.#send(this.#url(path), ANSWER_MS);
    const [, query] = /<[^<>?]*(\?[^<>]*)>; *rel="next"/.exec(response.headers.get("link") ?? "") ?? [];
    return {
      items: await this.#parse(response, z.array(schema)),
      next: query ? path.replace(/\?.*|$/, () => query) : null,
    };
  }

  /** One page of 100, counted from 1. */
  page<T>(path: string, page: number, schema: z.ZodType<T>): Promise<T> {
    return this.get(`${path}${path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}&page=${page}`, schema);
  }

  /** A diff, an archive or a file. Reading the body can still fail. */
  download(path: string, accept?: string): Promise<Response> {
    return this.#send(this.#url(path), DOWNLOAD_MS, { accept });
  }

  protected async query(address: string, body: object): Promise<GraphqlAnswer & { headers: Headers }> {
    const response = await this.#send(address, ANSWER_MS, { method: "POST", body });
    return { ...(await this.#parse(response, graphqlSchema)), headers: response.headers };
  }

  protected nonsense(): Problem {
    return outage(this.host, "gave an answer that was cut off, too large, or could not be understood.");
  }

  #url(path: string): string {
    return this.root + (path.startsWith("/") ? path : `${this.#manners.pathOf(this.repo)}${path && "/"}${path}`);
  }

  async #parse<T>(response: Response, schema: z.ZodType<T>): Promise<T> {
    const json = bytesWithin(response.body, MAX_JSON_BYTES).then(
      (bytes) => bytes && JSON.parse(new TextDecoder().decode(bytes)),
    );
    const parsed = schema.safeParse(await json.catch(() => undefined));
    this.connection.signal.throwIfAborted();
    if (!parsed.success) throw this.nonsense();
    return parsed.data;
  }

  async #send(address: string, limitMs: number, message: Message = {}): Promise<Response> {
    const home = new URL(address);
    let url = home;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const response = await this.#fetch(url, url.origin === home.origin, limitMs, message);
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
      `${this.host}_refused`,
      `${HOSTS[this.host].title} redirected to an address that is not followed. Check ${this.#manners.setting}.`,
      502,
    );
  }

  async #fetch(url: URL, isHome: boolean, limitMs: number, { method, body, accept }: Message): Promise<Response> {
    const { token, signal } = this.connection;
    const headers = {
      ...this.#manners.headers,
      ...(accept && { accept }),
      "user-agent": "deep-review",
      ...(isHome && token !== null && { authorization: `Bearer ${token}` }),
      ...(body && { "content-type": "application/json" }),
    };
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), ANSWER_MS);
    try {
      return await fetch(url, {
        method,
        ...(this.#manners.mode && { mode: this.#manners.mode }),
        headers,
        body: body && JSON.stringify(body),
        redirect: "manual",
        signal: AbortSignal.any([signal, silence.signal, AbortSignal.timeout(limitMs)]),
      });
    } catch {
      signal.throwIfAborted();
      throw outage(this.host, "could not be reached, or did not answer in time.");
    } finally {
      clearTimeout(timer);
    }
  }
}
