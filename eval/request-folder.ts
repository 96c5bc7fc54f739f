import { createHash } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { toParams } from "../src/adapters/models/anthropic/request.ts";
import type { ModelRequest } from "../src/engine/model-review/model.ts";
import { messageOf, readText } from "./command.ts";
import { PROTOCOL, partOf, prefixText, requestText } from "./request-text.ts";
import { type Answer, readWrittenReply } from "./written-reply.ts";

const POLL_MS = 200;

function digest(text: string, length: number): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}

/** Whoever reads the folder meanwhile never sees half a file. */
export function writeWhole(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, text);
  renameSync(draft, path);
}

/** Where a request's files lie: `stem` with an ending for each. */
export interface Slot {
  hash: string;
  stem: string;
}

/** A folder of requests and their replies, for one run at a time. */
export class RequestFolder {
  readonly #path: string;
  /** An entry for each waiting call, so a request that two reviews share is here twice. */
  readonly #waiting: string[] = [];

  constructor(path: string) {
    this.#path = path;
    writeWhole(join(path, "README.md"), PROTOCOL);
    this.#listPending();
  }

  slotOf(model: string, request: ModelRequest<unknown>): Slot {
    const hash = digest(JSON.stringify(toParams(model, request)), 12);
    const name = `${partOf(request)}-${request.history.length + 1}-${hash}`;
    return { hash, stem: join(this.#path, digest(prefixText(request), 8), name) };
  }

  writeRequest({ stem }: Slot, request: ModelRequest<unknown>): void {
    const prefix = join(dirname(stem), "prefix.md");
    if (!existsSync(prefix)) writeWhole(prefix, prefixText(request));
    if (!existsSync(`${stem}.request.md`)) writeWhole(`${stem}.request.md`, requestText(request));
  }

  /** Waits for a reply that can be taken. Null if the call is aborted first. */
  async awaitReply<Reply>(slot: Slot, request: ModelRequest<Reply>): Promise<Answer<Reply> | null> {
    let answer = this.#readReply(slot, request);
    if (answer) return answer;
    this.writeRequest(slot, request);
    this.#waiting.push(slot.stem);
    this.#listPending();
    while (!answer && !request.signal.aborted) {
      await sleep(POLL_MS);
      answer = this.#readReply(slot, request);
    }
    this.#waiting.splice(this.#waiting.indexOf(slot.stem), 1);
    this.#listPending();
    return answer;
  }

  #readReply<Reply>({ hash, stem }: Slot, request: ModelRequest<Reply>): Answer<Reply> | null {
    if (!existsSync(`${stem}.reply.json`)) return null;
    const errorPath = `${stem}.error`;
    try {
      const answer = readWrittenReply(readText(`${stem}.reply.json`), request, hash);
      rmSync(errorPath, { force: true });
      return answer;
    } catch (error) {
      const fault = `${error instanceof SyntaxError ? "The reply is not whole JSON: " : ""}${messageOf(error)}\n`;
      if (!existsSync(errorPath) || readText(errorPath) !== fault) writeWhole(errorPath, fault);
      return null;
    }
  }

  #listPending(): void {
    const lines = [...new Set(this.#waiting)].sort().map((stem) => `${stem}.request.md\n`);
    writeWhole(join(this.#path, "pending.txt"), lines.join(""));
  }
}
