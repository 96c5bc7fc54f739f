/**
 * The client of the service in this process. Reviews call their use cases directly, so that the repository is neither
 * packed nor read whole, and no HTTP has to be loaded. All else goes through the service's routes.
 */
import { EventEmitter, on } from "node:events";
import type { ReviewEvent } from "../../contract/events.ts";
import { conditionsMet } from "../../contract/fail-on.ts";
import { type GraphAnswer, type GraphQuery, graphQuerySchema } from "../../contract/impact.ts";
import type { Report } from "../../contract/report.ts";
import { type ListedFile, snapshotOfListed } from "../../engine/ingest/snapshot/listed.ts";
import { identify } from "../../service/access.ts";
import type { Backend } from "../../service/backend.ts";
import type { RequestBody } from "../../service/request.ts";
import { type Admitted, admit, runGraphQuery, runReview, streamReview } from "../../service/review.ts";
import { parseFields } from "../../shared/fields.ts";
import { type CallOptions, Client, type ClientSettings, type ReviewInput, type StreamEvent } from "../client/client.ts";

const NEVER = new AbortController().signal;

async function bodyOf({ repository, ...input }: ReviewInput): Promise<RequestBody> {
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  const fields = given.map(
    async ([name, value]) => [name, value instanceof Blob ? new Uint8Array(await value.arrayBuffer()) : value] as const,
  );
  // The command's repositories all come from `tree.ts`.
  const listed = repository as ReadonlyMap<string, ListedFile | null> | undefined;
  return { fields: await Promise.all(fields), archive: listed ? snapshotOfListed(listed) : null };
}

export class LocalClient extends Client {
  readonly #backend: Backend;
  readonly #tokens: Pick<ClientSettings, "githubToken" | "gitlabToken">;

  constructor(backend: Backend, settings: ClientSettings) {
    super(settings);
    this.#backend = backend;
    this.#tokens = settings;
  }

  override async review(input: ReviewInput, { signal = NEVER }: CallOptions = {}): Promise<Report> {
    return (await runReview(this.#backend, await this.#admit(input, signal), { signal })).report;
  }

  override async graph(
    input: ReviewInput,
    query: GraphQuery = {},
    { signal = NEVER }: CallOptions = {},
  ): Promise<GraphAnswer> {
    return runGraphQuery(
      this.#backend,
      await this.#admit(input, signal),
      parseFields(Object.entries(query), graphQuerySchema),
      signal,
    );
  }

  /** Its last event has no `rendered`, and always has the patches, from which any format can be made. */
  override async *stream(input: ReviewInput, { signal = NEVER }: CallOptions = {}): AsyncGenerator<StreamEvent> {
    const admitted = await this.#admit(input, signal);
    const channel = new EventEmitter();
    const events = on(channel, "event") as AsyncIterable<[StreamEvent]>;
    let id = 0;
    const emit = (event: ReviewEvent | Omit<StreamEvent, "id">): boolean =>
      channel.emit("event", { ...event, id: ++id });
    streamReview(this.#backend, admitted, { id: crypto.randomUUID(), signal, emit }).then(
      (done) =>
        emit({
          event: "report",
          data: { ...done, failed: conditionsMet(admitted.request.options.failOn, done.report) },
        }),
      (error: unknown) => channel.emit("error", error),
    );
    for await (const [event] of events) {
      yield event;
      if (event.event === "report") return;
    }
  }

  async #admit(input: ReviewInput, signal: AbortSignal): Promise<Admitted> {
    const { githubToken: github, gitlabToken: gitlab } = this.#tokens;
    const principal = { ...(await identify(this.#backend, undefined, true)), tokens: { github, gitlab } };
    const arrival = { bytes: 0, isForLater: false, deadlineMs: Number.POSITIVE_INFINITY, signal };
    return admit(this.#backend, principal, { ...arrival, read: () => bodyOf(input) });
  }
}
