import type { QueryTable } from "../queries/table.ts";
import type { Call, Func, Parameter } from "../syntax/nodes.ts";
import type { SyntaxTree } from "../syntax/tree.ts";

/** The ways in which text from outside does harm: what it is taken for. */
export type Hazard = "sql" | "shell" | "code" | "object" | "html" | "path" | "url" | "format" | "length";

/**
 * Where values come from and go to in one language. Patterns are tested against each spelling of an expression (see
 * `spellings.ts`): as written, and with its first name replaced by its import, its declared type or what it was
 * assigned. Parts are joined by `.`; a call in the middle is `()`, an index `[]`, and the final call has no brackets.
 * So `r.URL.Query().Get("q")` is spelt `r.URL.Query().Get` and `http.Request.URL.Query().Get`.
 */
export interface FlowTable {
  /** Expressions whose value a client supplies. Whatever is read from one is input too. */
  sources: RegExp[];
  /** A parameter that is declared with another type is no request, even if it is named like one. */
  requestType?: RegExp;
  /** Calls that give such a value only with some arguments. */
  isInput?(call: Call): boolean;
  /** What a link or another window supplies to a script in a browser. */
  pageSources?: RegExp[];
  /** Reads of a parsed URL's query, which are as trusted as the URL. One that is out of view is the request's. */
  queryReads?: RegExp;
  /** What arrives over a queue or a socket. */
  messageSources?: RegExp[];
  /** The name of an entry in an archive, which may hold `../`. It counts only as a path. */
  entryNames?: RegExp;
  /** Expressions that the person who runs the program supplies: arguments, standard input. */
  localSources: RegExp[];
  inputParameters: InputParameters;
  /** Types that cannot hold harmful text: numbers, booleans, UUIDs, dates. */
  safeTypes: RegExp;
  /** Types are not checked at run time, so an annotation or a cast does not clean input. */
  erasesTypes?: boolean;
  /** Calls and members whose result cannot hold harmful text, whatever goes in. */
  safeCalls: RegExp[];
  /** Calls and members whose result is safe for one hazard. */
  sanitisers: Partial<Record<Hazard, RegExp>>;
  /** Calls that resolve each `..` in a path, after which its prefix shows where it leads. */
  normalisers: RegExp;
  /** Calls that fill a format string, which is the first argument or, for a method of a string, the receiver. */
  formatters: RegExp;
  /** Functions and constructors whose result holds the text of their arguments. Methods keep their receiver's. */
  carriers: RegExp[];
  /** Calls that add their other arguments to their first, such as `fmt.Fprintf(&b, …)`. */
  writers?: RegExp;
  /** Calls that put what they read into an argument, such as `json.Unmarshal(body, &order)`. */
  fillers?: RegExp;
  copiers?: Copier[];
  /** What `>>` reads from. */
  streams?: RegExp;
  /** Calls that start a program from separate arguments, with no shell unless the program is one. */
  launchers: RegExp;
  /** Calls that write their arguments to a log. */
  loggers: RegExp;
  /** Calls that write to standard output, which is a log in a service and the result in a tool. */
  printers?: RegExp;
  sinks: Partial<Record<Hazard, Sink[]>>;
  /** Without it, an injection gets no replacement. */
  queries?: QueryTable;
  switches: WeakChoice[];
}

/** A call that writes text into a buffer that it is given. */
export interface Copier {
  pattern: RegExp;
  /** The position of the buffer; `...` for all arguments but the first. */
  into: number | "...";
  /** The position of the text, or of a format and its values. Without one, the call itself is the source. */
  from?: number;
  /** It keeps what the buffer held. */
  appends?: boolean;
  /** It is not told the buffer's size. */
  isUnbounded?: boolean;
  when?(call: Call): boolean;
}

/** Parameters that a framework fills. */
export interface InputParameters {
  /** By their own annotation or attribute. */
  annotated?: RegExp;
  /** By the name of their type, which is also tried as `Name<>` when it has arguments. */
  typed?: RegExp;
  /** All but the injected services, when their function has such a decorator or is passed to such a call. */
  ofHandlers?: RegExp;
  /** The same, for functions that are given messages. */
  ofConsumers?: RegExp;
  /** By the place and the names that a framework prescribes. `name` is the variable, which may be in a pattern. */
  byConvention?(given: {
    func: Func;
    parameter: Parameter;
    name: string;
    source: SyntaxTree;
  }): boolean | "message" | "page";
}

export interface Sink {
  /** The call; or, with no `argument`, the member that is assigned or the index that is read. */
  pattern: RegExp;
  /**
   * Positions or keywords; the first that is present is the one that matters. `*` is all positional arguments, `**`
   * the keywords too, `...` all but the first, and `but-last` all before the options. `this` is the receiver, and `callee`
   * what is called. With `return`, the pattern is that of a route, and what its handler returns matters.
   */
  argument?: ReadonlyArray<number | string>;
  /** The name is a common one, so it counts only when the value looks the part, as SQL does. */
  ambiguous?: boolean;
  /** Programs often feed it text of their own, so a value of unknown origin is no cause for doubt. */
  inputOnly?: boolean;
  /** It sends a response, of this type unless the code names one. A `sniffed` one is HTML if it looks like it. */
  contentType?: "html" | "sniffed" | "other";
  /** Tested against the names in the call and in the set-up of its objects (see `setUpOf`). */
  needs?: RegExp;
  unless?: RegExp;
  /** The name of a safe function that takes the same arguments. */
  safeName?: string;
  when?: (call: Call, source: SyntaxTree) => boolean;
}

export type TlsWeakness = "certificate" | "hostname";
export type ConfigWeakness = "debugger" | "debug" | "cors" | "csrf" | "cookie" | "jwt" | "xxe" | "mode" | "host-key";
export type CryptoWeakness = "broken-hash" | "fast-hash" | "cipher" | "ecb" | "fixed-iv" | "short-key" | "random";
export type Weakness = TlsWeakness | ConfigWeakness | CryptoWeakness;

/** A weak choice, however it is made: by an assignment, an option, a call, a decorator or a method (`settings.ts`). */
export interface WeakChoice {
  weakness: Weakness;
  /** Its names, between spaces. Case, punctuation and a leading `set` or `with` do not count. */
  keys: string;
  /** The spelling of the call or the object that it belongs to. */
  owner?: RegExp;
  /** The outline of its value, or of a call's arguments between commas. */
  value?: RegExp;
  /** The one argument of a call that is the value. */
  argument?: number;
  /** Tested against the settings beside it, each as `key=value` on a line. */
  needs?: RegExp;
  /** Tested against all the settings of its function. */
  unless?: RegExp;
  /** The path of the file, where only that shows that the choice is meant for production. */
  path?: RegExp;
  /** The value that puts it right. */
  safe?: string;
}
