/** Reads files into facts on the machine's other cores. */
import { availableParallelism } from "node:os";
import { parentPort, Worker } from "node:worker_threads";
import type { Assets, ParseJob, Threads } from "../../shared/assets.ts";

/** Each holds its own parsers, about 150 MB, and one thread cannot feed more. */
const MAX_THREADS = 7;
/** A thread must not run dry while the main one parses a large file. */
const BACKLOG_CHARACTERS = 300_000;
/** A file's trees then die before they are first copied. */
const YOUNG_MEGABYTES = 96;
const IDLE_MS = 30_000;

class ParserThread {
  readonly #worker: Worker;
  /** It answers in order. */
  readonly #waiting: Array<{ size: number; resolve(entry: string | null): void }> = [];
  #isReady = false;
  backlog = 0;

  constructor(file: URL, onEnd: () => void) {
    this.#worker = new Worker(file, { resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MEGABYTES } });
    const idle = setTimeout(() => (this.backlog === 0 ? this.#stop() : idle.refresh()), IDLE_MS).unref();
    this.#worker.on("message", (entry: string | null) => {
      this.#isReady = true;
      const job = this.#waiting.shift();
      this.backlog -= job?.size ?? 0;
      job?.resolve(entry);
      idle.refresh();
    });
    // Its files go back to the main thread, where a fault is reported as without threads.
    this.#worker.on("error", () => undefined);
    this.#worker.once("exit", () => {
      clearTimeout(idle);
      onEnd();
      for (const { resolve } of this.#waiting) resolve(null);
    });
  }

  get hasRoom(): boolean {
    return this.#isReady && this.backlog < BACKLOG_CHARACTERS;
  }

  parse(job: ParseJob): Promise<string | null> {
    const size = job.text.length + 1;
    this.backlog += size;
    this.#worker.postMessage(job);
    return new Promise((resolve) => this.#waiting.push({ size, resolve }));
  }

  #stop(): void {
    this.#isReady = false;
    void this.#worker.terminate();
  }
}

export class ParserThreads implements Threads {
  readonly #file: URL;
  readonly #threads = new Set<ParserThread>();

  /** `file` calls `parseInThread` when it is started as a thread. */
  constructor(file: URL) {
    this.#file = file;
  }

  start(count: number): void {
    while (this.#threads.size < Math.min(count, availableParallelism() - 1, MAX_THREADS)) {
      const thread: ParserThread = new ParserThread(this.#file, () => this.#threads.delete(thread));
      this.#threads.add(thread);
    }
  }

  offer(job: ParseJob): Promise<string | null> | null {
    const [idlest] = [...this.#threads].filter(({ hasRoom }) => hasRoom).sort((a, b) => a.backlog - b.backlog);
    return idlest?.parse(job) ?? null;
  }
}

export async function parseInThread(assets: Assets): Promise<void> {
  const [{ entryOfFile }, { keyOfFacts }, { registry }, { Budget }] = await Promise.all([
    import("../../code/graph/loader.ts"),
    import("../../code/graph/facts/codec.ts"),
    import("../../languages/index.ts"),
    import("../../shared/budget.ts"),
  ]);
  // The main thread has counted the work.
  const budget = new Budget(Number.POSITIVE_INFINITY, new AbortController().signal);
  const parse = async ({ path, id, key, text }: ParseJob): Promise<string | null> => {
    const dialect = registry.dialectOf(path);
    // A script whose name does not tell its language is left to the main thread.
    return dialect && keyOfFacts(dialect, id) === key ? entryOfFile(key, dialect, text, assets, budget) : null;
  };
  let turn = Promise.resolve();
  parentPort?.on("message", (job: ParseJob) => {
    turn = turn.then(async () => parentPort?.postMessage(await parse(job)));
  });
  // The first message says that it is ready.
  parentPort?.postMessage(null);
}
