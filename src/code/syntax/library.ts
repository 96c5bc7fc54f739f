import type { BuiltIns } from "./built-ins.ts";

import type { Vocabulary } from "./migrations.ts";
import type { Call } from "./nodes.ts";
import type { SyntaxTree } from "./tree.ts";

/** What one language's standard library and usual packages do: which calls block, query, open or assert. */
export interface LibraryTable {
  /** Absent where migrations are written in SQL. */
  migrations?: Vocabulary;
  /** Calls that run their function argument at once, for each element of a collection. */
  iterators?: RegExp;
  /** Absent where a compiler checks them. */
  builtIns?: BuiltIns;
  errors: Errors;
  resources: Resources;
  memory?: Memory;
  futures?: Futures;
  defaults?: Defaults;
  /** Calls that compare their receiver with their argument, or their first two arguments. */
  comparers: RegExp;
  /** Calls that never return. */
  exits?: Api[];
  /** Functions and types may be declared below the code that uses them. */
  hoists?: boolean;
  /** Calls that write an archive's entries wherever their names say. */
  unpackers?: Array<Api & { fix: string; safeArgument: string }>;
  signatures?: Signatures;
  queries: Queries;
  blocking?: Blocking;
  reads: Reads;
  timeouts: Timeouts;
  tests: Tests;
}

/** What is known of the parameters of libraries' functions. */
export interface Signatures {
  /** Functions that throw with fewer arguments than `least`, or more than `most`. */
  counts?: Array<Api & { least: number; most: number }>;
  /** Each fills the places of the argument at `position` from those after it. They are marked `%s`, or `{0}`. */
  formatters?: Array<Api & { position?: number; mark: "%" | "{" }>;
  /** A field that is made by a call of `maker` has a `method` that takes one value for each argument of that call. */
  signals?: { maker: RegExp; method: string };
  /** Each calls the function at `position` with the arguments that follow it, and if `keywords` with those too. A common name counts only `on` such an object. */
  forwarders?: Array<{ name: RegExp; on?: RegExp; position: number; keywords?: boolean }>;
  /** A function with this one `decorator` is queued by a call of its `method`. If `bound`, it gets the task first. */
  tasks?: { decorator: RegExp; method: string; bound: RegExp };
  /** Each fills the `%` placeholders of its first argument from the others, and takes only these keywords, if any are listed. */
  loggers?: Array<Api & { keywords?: readonly string[] }>;
  /** Methods of query builders that take a column, an operator and a value, and with two arguments no operator. */
  conditions?: RegExp;
}

/** Some functions or methods of a library. */
export interface Api {
  name: RegExp;
  /**
   * What they are called on, in any spelling (see `flow/table.ts`); empty for a built-in. A spelling that starts with
   * one of the file's own variables starts with `$`, so that it is not taken for a module of the same name.
   */
  on: RegExp;
  when?: ((call: Call, source: SyntaxTree) => boolean) | undefined;
}

export interface Errors {
  /** Signals that belong to the normal run of things: catching one by name is a decision, not an oversight. */
  expected?: RegExp;
  /** Types that say that a value is malformed, where carrying on without it may well be meant. */
  malformed?: RegExp;
  /** Types that stand for every error. */
  broad?: RegExp;
  /** Functions that have nobody to report to. */
  finalizers?: RegExp;
  /** The text of a condition or a pattern that holds when there is an error. */
  failed?: RegExp;
  /** Calls that give their failure as a value, and whose failure loses data or leaves a wrong value. */
  fallible?: Api[];
  /** Those of them that are sure to give an error, which a bare statement loses without a word from the compiler. */
  unchecked?: Api[];
  /** Calls that hide the errors whose types they are given. */
  suppressors?: Api[];
}

export interface Resource extends Api {
  /** For a sentence: "file". */
  what: string;
  /** The statement that releases it, with `%` for its variable. */
  release: string;
  /** Which of several results it is. By default the first. */
  position?: number;
  /** A function that is given it often releases it too. */
  isReleasedByHelpers?: boolean;
  /** Closing the object that made it closes it too. */
  diesWithMaker?: boolean;
}

export interface Resources {
  opened: Resource[];
  /** Methods that give their receiver back. */
  chained?: RegExp;
  /** Methods that release their receiver, or may, although their names do not say so. */
  closers?: RegExp;
  /** Functions that neither keep nor release what they are given. */
  onlyUse?: RegExp;
  /** Wrappers whose own closing leaves open what they were given. */
  borrowers?: RegExp;
  /** A file that no variable holds is closed as soon as its last user is done with it. */
  countsReferences?: boolean;
  /** How bad a release is that an exception would skip. Without it, that is not reported. */
  unguarded?: "Medium" | "Low";
  /** The keyword that puts a statement off until the function ends. */
  defer?: string;
}

export interface Memory {
  /** Calls after which their first argument must not be used. */
  frees: Api[];
  /** Calls that give memory of the size that they are asked for. */
  allocates: Api[];
  /** Calls that fill a buffer, and cannot be told its size. */
  unbounded: Api[];
  /** Calls that read by a format, with its position. */
  scans: Array<Api & { format: number }>;
  /** Calls that take a buffer and a number of bytes, with their positions. */
  sized: Array<Api & { buffer: number; size: number; onlyReads?: boolean }>;
}

export interface Futures {
  /** For a sentence: "promise". */
  noun: string;
  /** `lazy` work does not start until it is awaited. */
  starts: "eager" | "lazy";
  await?: "prefix" | "postfix";
  types: RegExp;
  /** Calls that give one wherever they stand. */
  made: Api[];
  /** Calls that give a function, every call of which gives one. */
  wrappers?: RegExp;
  /** Calls that have blocking namesakes, and so count only inside an async function. */
  likely?: Api[];
  /** Callees that projects await in some places, although they do their work at once unless given an async callback. */
  optional?: RegExp;
  /** Methods that add a step and leave a failure unhandled. */
  continued?: RegExp;
  /** Methods by which a library's query is refined before it is awaited. */
  refined?: RegExp;
  /** Assigning one to `_` says that it is meant to run on its own. */
  allowsDiscard?: boolean;
}

export interface Defaults {
  /** A parameter's default is made when the function is defined, not at each call. */
  evaluatedOnce?: boolean;
  containers: Api[];
  /** Calls whose result is meant to differ each time. */
  changing?: Api[];
  /** Calls that hand out one of their arguments many times over. */
  sharing: Array<Api & { argument: number | string; fix: string }>;
  mutators: RegExp;
}

export interface Queries {
  reads: Api[];
  writes: Api[];
  /** Owners that have a database's method names but hold their data in memory. */
  inMemory: RegExp;
  /** For ORMs that load a relation when it is first touched: what gives rows, and what loads relations ahead. */
  lazy?: { rows: RegExp; eager: RegExp };
}

/** What can be called in place of a blocking call, with the same arguments. */
interface Substitute {
  callee: string;
  /** Text of the file that shows it to be in scope. */
  needs: RegExp;
}

export interface Blocking {
  calls: Array<Api & { instead: string; isBrief?: boolean; awaited?: Substitute }>;
  /** Owners with the same names that do not block. */
  except?: RegExp;
  /** Members that wait for the future that they belong to. */
  waits?: RegExp;
  /** Blocking is ordinary in this language's command-line programs, so it weighs more only in a server. */
  mattersInServers?: boolean;
}

export interface Reads {
  /** Calls that read their receiver or an argument to its end. */
  drains: Api[];
  /** Streams whose length a client chooses. */
  incoming?: RegExp;
  /** Streams whose length another server chooses, or that a front server usually caps. */
  remote?: RegExp;
  /** Calls that load every row of a table. */
  tables: Api[];
  /** Calls that hold all rows of the SQL that they are given. Others give a cursor. */
  buffered?: RegExp;
}

export interface Wait extends Api {
  /** How far from the call its limit may be set. */
  setIn: "call" | "function" | "file";
  /** What sets the limit, when the word "timeout" is not enough to tell. */
  limit?: RegExp;
  /** The position of the first argument that may hold the limit without naming it. */
  options?: number;
  /** The limit that applies otherwise, for a sentence. */
  fallback?: string;
  /** A keyword argument that mends it. */
  keyword?: string;
}

export interface Timeouts {
  waits: Wait[];
  /** Text that sets a limit for all calls in the file. */
  global?: RegExp;
  /** The text of an assignment or an argument that switches the limit off. */
  disabled?: RegExp;
}

export interface Tests {
  /** Calls that declare a test with a title and a function. */
  declarers?: RegExp;
  /** Decorators that make a function a test. */
  markers?: RegExp;
  /** Names that make a function in a test file a test. */
  named?: RegExp;
  /** Calls that can fail a test, besides those whose names say so in any language. */
  asserts?: RegExp;
  /** The text of a decorator or a statement that expects a failure or makes a check. */
  expects?: RegExp;
  /** Dotted names of calls and decorators, without their arguments. */
  focus?: RegExp;
  skip: RegExp;
  /** The text of an argument that focuses or skips the test that it is given to. */
  focusOption?: RegExp;
  skipOption?: RegExp;
}

export const ANY = /(?:)/;
export const BUILT_IN = /^$/;

/** `names` are patterns with spaces between them. */
export function oneOf(names: string): RegExp {
  return new RegExp(`^(?:${names.trim().split(/\s+/).join("|")})$`);
}

export function api(on: RegExp, names: string, when?: Api["when"]): Api {
  return { on, name: oneOf(names), when };
}

/** Each key is a number of arguments, a range such as `2-3` or an open one such as `2-`, and has the names that take it. */
export function counted(on: RegExp, names: Readonly<Record<string, string>>): NonNullable<Signatures["counts"]> {
  return Object.entries(names).map(([range, list]) => {
    const [least = "", most = least] = range.split("-");
    return { ...api(on, list), least: Number(least), most: most === "" ? Number.POSITIVE_INFINITY : Number(most) };
  });
}

/** An owner whose name ends with one of these words, as `db`, `this.readDb` and `get_db()` do for "db". */
export function endingIn(words: string, then = "(?:\\(\\))?$"): RegExp {
  const forms = words
    .split(" ")
    .flatMap((word) => [`(?<![A-Za-z])${word}`, word.charAt(0).toUpperCase() + word.slice(1), word.toUpperCase()]);
  return new RegExp(`(?:${forms.join("|")})${then}`);
}

/** An owner that is, or is reached through, something of such a name. */
export function reachedFrom(words: string): RegExp {
  return endingIn(words, "(?![A-Za-z_])");
}

export const DATABASE = endingIn("db database conn connection pool tx txn trx cursor cur pdo mysqli pg");
export const REPOSITORY = endingIn("repo repository dao");
export const REDIS = endingIn("redis jedis rdb");

export function withoutArguments({ args }: Call): boolean {
  return args.length === 0;
}

export function withoutCallback({ args }: Call): boolean {
  return !args.some((argument) => argument.kind === "function");
}
