/** A typed client for the service. It runs wherever `fetch` does. */
import { createParser, type EventSourceMessage } from "eventsource-parser";
import type { z } from "zod";
import {
  type Audit,
  auditSchema,
  type Gate,
  gateSchema,
  type Health,
  healthSchema,
  missingSchema,
  type Publication,
  problemSchema,
  publicationSchema,
  type RulingAnswer,
  type Running,
  rulingSchema,
  runningSchema,
} from "../../contract/answers.ts";
import { type Diagnosis, diagnosisSchema } from "../../contract/diagnosis.ts";
import { EVENTS, type EventName, type EventOf } from "../../contract/events.ts";
import {
  type Feedback,
  feedbackSchema,
  type ListQuery,
  type ReviewList,
  reviewListSchema,
} from "../../contract/history.ts";
import { type GraphAnswer, type GraphQuery, graphAnswerSchema } from "../../contract/impact.ts";
import type { OptionValues } from "../../contract/options.ts";
import { type Report, reportSchema } from "../../contract/report.ts";
import type { ClearingReason, FormatName } from "../../contract/vocabulary.ts";
import type { Repository } from "./upload.ts";

export type { IdentifiedFile, Repository } from "./upload.ts";

export interface ClientSettings {
  url: string;
  apiKey?: string;
  githubToken?: string;
  gitlabToken?: string;
  fetch?(request: Request): Response | Promise<Response>;
}

type SarifLog = string | Blob | { runs: readonly unknown[] };

export interface ReviewInput extends OptionValues {
  diff?: string | Blob;
  /** The commits behind `diff`, as `git log -p` prints them. */
  history?: string | Blob;
  /** The repository, as tar or tar.gz. */
  archive?: Blob;
  /** In place of `archive`. Only the files that the server lacks are sent. */
  repository?: Repository;
  /** `false` stands for a file that is too large to send, which is named in a gap. */
  files?: Record<string, string | false>;
  /** Other tools' results: a SARIF log as text, a file or parsed JSON, or a list of such logs. */
  sarif?: SarifLog | readonly SarifLog[];
  /** Review only the changes in these files and folders. */
  paths?: readonly string[];
  /** By path, each `.deep-review.json` to preview in place of the repository's. */
  configs?: Record<string, string>;
  conventions?: string;
  title?: string;
  description?: string;
}

/** An `error` event is thrown, so the last that a stream yields is `report`. */
export type StreamEvent = EventOf<Exclude<EventName, "error">> & { id: number };

export interface CallOptions {
  signal?: AbortSignal;
}

type Init = RequestInit & { headers?: Record<string, string> };

/** A problem that the service answered with; or, with status 0, a failure to get its answer. */
export class ServiceError extends Error {
  readonly code: string;
  readonly status: number;

  constructor({ code, detail, status }: { code: string; detail: string; status: number }) {
    super(detail);
    this.name = "ServiceError";
    this.code = code;
    this.status = status;
  }
}

/** The archive goes last, so that a server with too little room for it knows what is near the change. */
function formOf({ archive, sarif = [], paths = [], configs, ...rest }: ReviewInput & { blobs?: Blob }): FormData {
  const form = new FormData();
  const logs = [sarif].flat().map((log) => ["sarif", log] as const);
  for (const path of paths) form.append("paths", new Blob([path]), "blob");
  if (configs) form.append("configs", JSON.stringify(configs));
  for (const [name, value] of [...Object.entries(rest), ...logs, ["archive", archive] as const]) {
    if (value === undefined) continue;
    // As a file, because a form turns each line break of a text field into CRLF.
    const text =
      name === "files" || (name === "sarif" && typeof value !== "string") ? JSON.stringify(value) : String(value);
    form.append(name, value instanceof Blob ? value : new Blob([text]), "blob");
  }
  return form;
}

export class Client {
  readonly #settings: ClientSettings;

  constructor(settings: ClientSettings) {
    this.#settings = settings;
  }

  /** Resolves even when `fail_on` is met. The report's `overall` says why. */
  async review(input: ReviewInput, call: CallOptions = {}): Promise<Report> {
    return this.#json(await this.#ask({ ...input, format: "json" }, {}, call), reportSchema);
  }

  /** The review in `input.format`. */
  async render(input: ReviewInput, call: CallOptions = {}): Promise<Blob> {
    return (await this.#ask(input, {}, call)).blob();
  }

  async *stream(input: ReviewInput, call: CallOptions = {}): AsyncGenerator<StreamEvent> {
    yield* this.#events(await this.#ask(input, { accept: "text/event-stream" }, call), call);
  }

  /** Starts a review that goes on alone. Follow it with `events`. */
  async start(input: ReviewInput, call: CallOptions = {}): Promise<Running> {
    return this.#json(await this.#ask(input, { prefer: "respond-async" }, call), runningSchema);
  }

  async *events(
    id: string,
    { after = 0, patches = false, ...call }: CallOptions & { after?: number; patches?: boolean } = {},
  ): AsyncGenerator<StreamEvent> {
    const init = { ...call, headers: { "last-event-id": String(after) } };
    yield* this.#events(await this.#send(pathOf(id, `/events?format=json&patches=${patches}`), init), call);
  }

  /** Null while it runs. */
  async get(id: string, call: CallOptions = {}): Promise<Report | null> {
    const response = await this.#send(pathOf(id, "?format=json"), call);
    return response.status === 202 ? null : this.#json(response, reportSchema);
  }

  async export(id: string, format: FormatName, call: CallOptions = {}): Promise<Blob> {
    const response = await this.#send(pathOf(id, `?format=${format}`), call);
    if (response.status !== 202) return response.blob();
    throw new ServiceError({ code: "review_running", detail: "The review is still running.", status: 202 });
  }

  async delete(id: string): Promise<void> {
    await this.#send(pathOf(id, ""), { method: "DELETE" });
  }

  async gate(id: string): Promise<Gate> {
    return this.#json(await this.#send(pathOf(id, "/gate"), {}), gateSchema);
  }

  /** `finding` is an id, a fingerprint, or `incomplete`. */
  clear(
    id: string,
    finding: string,
    fields: { rationale: string; reason?: ClearingReason; by?: string },
  ): Promise<RulingAnswer> {
    return this.#post(pathOf(id, `/findings/${encodeURIComponent(finding)}/clear`), fields, rulingSchema);
  }

  reopen(id: string, finding: string, fields: { rationale: string; by?: string }): Promise<RulingAnswer> {
    return this.#post(pathOf(id, `/findings/${encodeURIComponent(finding)}/reopen`), fields, rulingSchema);
  }

  acknowledge(id: string, finding: string, fields: { answer: "yes" | "defer"; by?: string }): Promise<RulingAnswer> {
    return this.#post(pathOf(id, `/findings/${encodeURIComponent(finding)}/acknowledge`), fields, rulingSchema);
  }

  async audit(id: string): Promise<Audit> {
    return this.#json(await this.#send(pathOf(id, "/audit"), {}), auditSchema);
  }

  /** A dry run, unless `confirm` is true. */
  publish(id: string, fields: { confirm?: boolean; as_verdict?: boolean } = {}): Promise<Publication> {
    return this.#post(pathOf(id, "/publish"), fields, publicationSchema);
  }

  /** A symbol's callers, reach and tests; with no `symbol`, those of all that the change alters. */
  async graph(input: ReviewInput, query: GraphQuery = {}, call: CallOptions = {}): Promise<GraphAnswer> {
    return this.#json(await this.#submit(`/v1/graph?${queryOf(query)}`, input, call), graphAnswerSchema);
  }

  /** The team's reviews, newest first. Pass `next` as `cursor` for more. */
  async list(query: Partial<ListQuery> = {}, call: CallOptions = {}): Promise<ReviewList> {
    return this.#json(await this.#send(`/v1/reviews?${queryOf(query)}`, call), reviewListSchema);
  }

  /** What became of a repository's findings, and what has been learnt from that. */
  async feedback(repo: string, call: CallOptions = {}): Promise<Feedback> {
    return this.#json(await this.#send(`/v1/feedback?${queryOf({ repo })}`, call), feedbackSchema);
  }

  async forget(repo: string, lesson: string): Promise<void> {
    await this.#send(`/v1/feedback/lessons/${encodeURIComponent(lesson)}?${queryOf({ repo })}`, { method: "DELETE" });
  }

  /** Has the server make one small real call to each service that it is set up for. */
  async doctor(repo?: string): Promise<Diagnosis> {
    return this.#json(await this.#send(`/v1/doctor?${queryOf({ repo })}`, { method: "POST" }), diagnosisSchema);
  }

  async health(): Promise<Health> {
    return this.#json(await this.#send("/health", {}), healthSchema);
  }

  #ask(input: ReviewInput, headers: Record<string, string>, call: CallOptions): Promise<Response> {
    return this.#submit("/v1/reviews", input, { ...call, headers });
  }

  async #submit(path: string, { repository, ...input }: ReviewInput, init: Init): Promise<Response> {
    const send = (parts: object): Promise<Response> =>
      this.#send(path, { ...init, method: "POST", body: formOf({ ...input, ...parts }) });
    if (!repository) return send({});
    if (input.archive)
      throw new ServiceError({
        code: "invalid_field",
        detail: "Give `archive` or `repository`, not both.",
        status: 400,
      });
    const { filesOf, partsOf } = await import("./upload.ts");
    const files = await filesOf(repository);
    const held = await this.#heldAmong([...new Set(files.flatMap(([, file]) => file?.id ?? []))], init);
    try {
      return await send(await partsOf(files, held));
    } catch (error) {
      // The server may drop a file at any time.
      if (error instanceof ServiceError && error.code === "blobs_missing") return send(await partsOf(files, new Set()));
      throw error;
    }
  }

  /** Null if the server keeps no files, or is too old to. If the fault is another, the review will name it. */
  async #heldAmong(ids: readonly string[], { signal }: Init): Promise<Set<string> | null> {
    try {
      const missing = new Set((await this.#post("/v1/blobs/missing", { ids }, missingSchema, { signal })).missing);
      return new Set(ids.filter((id) => !missing.has(id)));
    } catch (error) {
      if (error instanceof ServiceError) return null;
      throw error;
    }
  }

  async #post<T>(path: string, fields: object, schema: z.ZodType<T>, call: Init = {}): Promise<T> {
    const init = {
      ...call,
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(fields),
    };
    return this.#json(await this.#send(path, init), schema);
  }

  async #send(path: string, init: Init): Promise<Response> {
    const {
      url,
      apiKey,
      githubToken,
      gitlabToken,
      fetch: send = (request: Request) => fetch(request),
    } = this.#settings;
    const headers = {
      ...init.headers,
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
      ...(githubToken && { "x-github-token": githubToken }),
      ...(gitlabToken && { "x-gitlab-token": gitlabToken }),
    };
    let response: Response;
    try {
      // A followed redirect would take a host's token along.
      response = await send(new Request(url.replace(/\/+$/, "") + path, { ...init, headers, redirect: "manual" }));
    } catch {
      init.signal?.throwIfAborted();
      throw new ServiceError({ code: "unreachable", detail: `The service at ${url} could not be reached.`, status: 0 });
    }
    if (response.ok || response.status === 422) return response;
    const problem = problemSchema.safeParse(await response.json().catch(() => null));
    throw problem.success ? new ServiceError(problem.data) : this.#unexpected(`has status ${response.status}`);
  }

  #unexpected(fault: string): ServiceError {
    return new ServiceError({
      code: "unexpected_answer",
      detail: `The answer from ${this.#settings.url} ${fault}. Is that the service's address?`,
      status: 0,
    });
  }

  /** What was checked is returned as it came, so that the fields of a newer server are kept. */
  #checked<T>(value: unknown, schema: z.ZodType<T>): T {
    if (!schema.safeParse(value).success) throw this.#unexpected("is not what the service sends");
    return value as T;
  }

  async #json<T>(response: Response, schema: z.ZodType<T>): Promise<T> {
    return this.#checked(await response.json().catch(() => null), schema);
  }

  async *#events(response: Response, { signal }: CallOptions): AsyncGenerator<StreamEvent> {
    if (!response.body || !response.headers.get("content-type")?.startsWith("text/event-stream"))
      throw this.#unexpected("is not an event stream");
    const messages: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (message) => messages.push(message) });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    try {
      for (;;) {
        const { value } = await reader.read().catch(() => ({ value: undefined }));
        signal?.throwIfAborted();
        if (value === undefined)
          throw new ServiceError({
            code: "stream_cut",
            detail: "The connection ended before the review did.",
            status: 0,
          });
        parser.feed(value);
        for (const { id, event = "", data } of messages.splice(0)) {
          if (event === "error") throw new ServiceError(this.#checked(jsonOf(data), EVENTS.error));
          // A newer server may have more to say.
          if (!Object.hasOwn(EVENTS, event)) continue;
          yield {
            id: Number(id),
            event,
            data: this.#checked<unknown>(jsonOf(data), EVENTS[event as EventName]),
          } as StreamEvent;
          if (event === "report") return;
        }
      }
    } finally {
      reader.cancel().catch(() => undefined);
    }
  }
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function queryOf(values: object): URLSearchParams {
  return new URLSearchParams(
    Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );
}

function pathOf(id: string, rest: string): string {
  return `/v1/reviews/${encodeURIComponent(id)}${rest}`;
}
