import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import * as z from "zod";
import type { ChangeGraph } from "../../../code/graph/change-graph.ts";
import type { GraphFile } from "../../../code/graph/file.ts";
import { BudgetSpent } from "../../../shared/budget.ts";
import { logFailure } from "../../../shared/log.ts";
import type { Change } from "../../ingest/change.ts";
import type { ToolResult, ToolSpec } from "../model.ts";
import { ARCHITECTURE_TOOL } from "./architecture-tool.ts";
import { FILE_TOOLS, type FileContext } from "./file-tools.ts";
import { Inquiry } from "./inquiry.ts";
import type { MaskedFiles } from "./masked-files.ts";
import { SYMBOL_TOOLS } from "./symbol-tools.ts";
import { defineTool, type Tool, ToolError } from "./tool.ts";
import { Writer } from "./writer.ts";

const GRAPH_TOOLS = [...SYMBOL_TOOLS, ARCHITECTURE_TOOL];
const HISTORY_TOOL = defineTool(
  {
    name: "history",
    description: "Gives the pull request's commits, failed checks and earlier reviews.",
    input: z.object({}),
  },
  async (_input, history: string) => [history],
);
const KEPT_ANSWERS = 200;
/** Files that the focused scope parsed for one call, kept for the next. */
const KEPT_FACTS = 1000;

interface ToolSources {
  change: Change;
  graph: ChangeGraph | null;
  files: MaskedFiles;
  /** Fires when the review is abandoned. */
  signal?: AbortSignal;
  /** The pull request's history, where the prompt does not have it. */
  history?: string;
}

type Answer = Omit<ToolResult, "id">;

/** The model's read-only tools. An answer depends on the change and the call alone, never on earlier calls. */
export class Toolbox {
  /** Static objects in a fixed order. None without a snapshot; only read_file and search without a graph. */
  readonly specs: readonly ToolSpec[];
  readonly #calls = new Map<string, (input: unknown) => Promise<string>>();
  readonly #signal: AbortSignal;
  readonly #answers = new LRUCache<string, Promise<string>>({ max: KEPT_ANSWERS });

  constructor({ change, graph, files, history = "", signal = new AbortController().signal }: ToolSources) {
    const { snapshot } = change;
    this.#signal = signal;
    const tools = [...FILE_TOOLS, ...(graph ? GRAPH_TOOLS : []), ...(history ? [HISTORY_TOOL] : [])];
    this.specs = snapshot ? tools.map(({ spec }) => spec) : [];
    if (!snapshot) return;
    const context: FileContext = { change, snapshot, files, writer: new Writer(change) };
    for (const tool of FILE_TOOLS) this.#offer(tool, (answer) => answer(context));
    if (history) this.#offer(HISTORY_TOOL, (answer) => answer(history));
    if (!graph) return;
    const facts = new LRUCache<string, GraphFile>({ max: KEPT_FACTS });
    // One question at a time, so that two never parse the same file or hold their graphs at once.
    const inTurn = pLimit(1);
    for (const tool of GRAPH_TOOLS)
      this.#offer(tool, (answer) =>
        inTurn(() => answer({ ...context, graph, inquiry: new Inquiry(graph, facts, signal) })),
      );
  }

  /** Throws only when the review is abandoned. Any other failure is a result that says what to do. */
  async run(name: string, input: unknown): Promise<Answer> {
    const call = this.#calls.get(name);
    const known = [...this.#calls.keys()].join(", ");
    if (!call)
      return { text: `There is no such tool. ${known ? `Use ${known}.` : "Answer without tools."}`, isError: true };
    try {
      return { text: await call(input), isError: false };
    } catch (error) {
      this.#signal.throwIfAborted();
      if (error instanceof ToolError) return { text: error.message, isError: true };
      // The graph's loader watches the review's signal even if none was given here.
      if (error instanceof DOMException && error.name === "AbortError") throw error;
      if (error instanceof BudgetSpent)
        return { text: "The graph ran out of time. Use search and read_file.", isError: true };
      logFailure(`tool ${name}`, error);
      return { text: "The tool failed. Use another, or go on without it.", isError: true };
    }
  }

  #offer<Context>(
    tool: Tool<Context>,
    perform: (answer: (context: Context) => Promise<string[]>) => Promise<string[]>,
  ): void {
    this.#calls.set(tool.spec.name, (input) => {
      const { key, answer } = tool.prepare(input);
      const text = this.#answers.get(key) ?? perform(answer).then((lines) => lines.join("\n"));
      this.#answers.set(key, text);
      return text;
    });
  }
}
