import * as z from "zod";
import { decodeCached } from "../../shared/cached.ts";
import { sha256 } from "../../shared/hash.ts";
import type { Cache } from "../../shared/store.ts";
import type { Assignment, Conclusion, ModelSession, SharedPrefix } from "./conversation.ts";

/** Raise it when the reply's schema or a tool's description changes. The prompts are part of the key. */
const VERSION = 1;
const TTL_SECONDS = 7 * 24 * 60 * 60;

const entrySchema = z.object({
  reply: z.unknown(),
  lookups: z.array(z.object({ name: z.string(), input: z.unknown(), digest: z.string() })),
  /** The limits that cut its look-ups short, if any did. It is then no answer for a review with other limits. */
  hurriedBy: z.string().nullable(),
});

/** Conclusions, kept under their exact inputs: the prompt, and the result of every look-up that they rest on. */
export class ReplyCache {
  readonly #cache: Cache;
  readonly #session: ModelSession;
  readonly #limits: string;

  constructor(cache: Cache, session: ModelSession, limits: unknown) {
    this.#cache = cache;
    this.#session = session;
    this.#limits = JSON.stringify(limits);
  }

  async recall<Answer>(
    shared: SharedPrefix<Answer>,
    assignments: readonly Assignment[],
  ): Promise<Map<Assignment, Conclusion<Answer>>> {
    const stored = await this.#cache.getMany(await this.#keys(shared, assignments));
    const schema = entrySchema.extend({ reply: shared.prefix.reply });
    const found = new Map<Assignment, Conclusion<Answer>>();
    for (const [at, assignment] of assignments.entries()) {
      const entry = decodeCached(stored[at], schema)?.value;
      if (!entry || !(await this.#holds(entry))) continue;
      found.set(assignment, {
        state: "done",
        reply: entry.reply,
        lookups: entry.lookups,
        isHurried: !!entry.hurriedBy,
      });
    }
    return found;
  }

  async keep<Answer>(
    shared: SharedPrefix<Answer>,
    concluded: ReadonlyArray<readonly [Assignment, Conclusion<Answer>]>,
  ): Promise<void> {
    const keys = await this.#keys(
      shared,
      concluded.map(([assignment]) => assignment),
    );
    const entries = concluded.flatMap(([, one], at): Array<[string, string]> => {
      if (one.state !== "done" || one.hasLostClaims) return [];
      const entry = { reply: one.reply, lookups: one.lookups, hurriedBy: one.isHurried ? this.#limits : null };
      return [[keys[at] ?? "", JSON.stringify(entry)]];
    });
    await this.#cache.putMany(entries, TTL_SECONDS);
  }

  async #holds({ lookups, hurriedBy }: z.infer<typeof entrySchema>): Promise<boolean> {
    if (hurriedBy !== null && hurriedBy !== this.#limits) return false;
    for (const { name, input, digest } of lookups)
      if ((await sha256((await this.#session.toolbox.run(name, input)).text)) !== digest) return false;
    return true;
  }

  async #keys({ prefix }: SharedPrefix<unknown>, assignments: readonly Assignment[]): Promise<string[]> {
    const { model, thoroughness } = this.#session;
    const tools = prefix.tools.map(({ name }) => name);
    const shared = await sha256(JSON.stringify([model.name, thoroughness, tools, prefix.system, prefix.context]));
    return Promise.all(assignments.map(async ({ brief }) => `reading:${VERSION}:${await sha256(shared + brief)}`));
  }
}
