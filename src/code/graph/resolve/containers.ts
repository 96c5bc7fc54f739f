/** What the standard libraries' containers and wrappers give back, so that a chain of calls can pass through them. */
import { type Foreign, foreign, type Meaning, UNKNOWN } from "./meaning.ts";

/** Types through which the members of what they hold are reached directly. */
const TRANSPARENT =
  /^(Box|Arc|Rc|Pin|Cow|Ref|RefMut|MutexGuard|Readonly|Partial|Required|NonNullable|Pick|Omit|Awaited|Mocked|MockedObject|Annotated|Final|ClassVar|Nullable|Expression|MaybePromise|Mock|unique_ptr|shared_ptr)$/;
const HOLDS_ONE =
  /^(Promise|PromiseLike|Task|ValueTask|Awaitable|Future|CompletableFuture|Result|Option|Optional|Mutex|RwLock|RefCell|Lazy|Supplier|ThreadLocal|AtomicReference|Iterator|AsyncIterator|(Async)?Generator|\w*ContextManager)$/;
const KEYED = /^(map|dict|Dict|Record|Mapping|MutableMapping|defaultdict)$|(Map|Dictionary)$/;
const GIVES_ELEMENT =
  /^(get|Get|at|pop|shift|poll|peek|remove|find|findLast|first|last|(first|last|single|get)OrNull|single|next|unwrap\w*|expect|orElse\w*|or_insert\w*|join|lock|read|write|borrow(_mut)?|getFirst|getLast|getValue|computeIfAbsent|getOrDefault|setdefault|First(OrDefault)?|Last(OrDefault)?|Single(OrDefault)?|ElementAt|Dequeue|Load|Pop|Peek|GetValueOrDefault|result)$/;
const GIVES_SAME =
  /^(filter|slice|concat|sort|sorted|toSorted|reverse|copy|clone|cloned|copied|iter(_mut)?|into_iter|iterator|stream|rev|take|skip|as_ref|as_mut|as_deref|ok|ok_or(_else)?|map_err|context|with_context|findFirst|filterNot(Null)?|sortedBy(Descending)?|distinctBy|asSequence|toSet|toMutableList|orEmpty|Where|OrderBy|Distinct|Skip|Take|Concat|ToList|ToArray|AsEnumerable|ConfigureAwait|toList|subList|to_vec|peekable|drain|select|reject|dup)$/;

const VISITS_ELEMENTS =
  /^(map|flatMap|flat_map|filter(_map)?|find(Index|Last)?|some|every|any|all|forEach|onEach|mapNotNull|filterNot|none|(first|last)(OrNull)?|(sorted|group|distinct|associate)By|associate|sumOf|for_each|each|select|reject|collect|then|and_then|ifPresent|removeIf|mapTo\w+|(any|all|none)Match|sort|toSorted|Select(Many)?|Where|Any|All|First(OrDefault)?|Single(OrDefault)?|ForEach|OrderBy|GroupBy|ToDictionary|Count|Sum)$/;
/** Function types whose arguments are their parameters' types and then their result's. */
const GIVES_RESULT = /^(=>|Callable|Func|Supplier|(Bi)?Function)$/;
const GIVES_NOTHING = /^(Action|(Bi)?(Consumer|Predicate)|UnaryOperator|To\w+Function)$/;

export function resultOfFunction({ name, args }: Foreign): Meaning {
  return (GIVES_RESULT.test(name) && args.at(-1)) || UNKNOWN;
}

export function parameterOfFunction({ name, args }: Foreign, position: number): Meaning {
  const parameters = GIVES_RESULT.test(name) ? args.slice(0, -1) : GIVES_NOTHING.test(name) ? args : [];
  return parameters[position] ?? UNKNOWN;
}

/** The type of the callback that a container's method takes. */
export function callbackOfMethod(container: Foreign, method: string): Meaning {
  if (/^([aA]dd|push|append)$/.test(method)) return elementOf(container, null);
  if (!VISITS_ELEMENTS.test(method)) return UNKNOWN;
  const element = elementOf(container, null);
  return foreign("=>", /sort/i.test(method) ? [element, element, UNKNOWN] : [element, UNKNOWN]);
}

export function throughWrapper(meaning: Meaning): Meaning {
  return meaning.is === "foreign" && meaning.args[0] && TRANSPARENT.test(meaning.name)
    ? throughWrapper(meaning.args[0])
    : meaning;
}

export function unwrap(meaning: Meaning): Meaning {
  return meaning.is === "foreign" && HOLDS_ONE.test(meaning.name) ? (meaning.args[0] ?? UNKNOWN) : meaning;
}

export function elementOf({ name, args }: Foreign, position: number | null): Meaning {
  if (/^(\(\)|[tT]uple)$/.test(name)) return args[position ?? 0] ?? UNKNOWN;
  return (KEYED.test(name) ? args.at(-1) : args[0]) ?? UNKNOWN;
}

/** The result of a method of a container that holds a known type. */
export function resultOfMethod(container: Foreign, method: string): Meaning {
  if (container.args.length === 0) return UNKNOWN;
  if (method === "enumerate") return foreign("[]", [foreign("()", [UNKNOWN, elementOf(container, null)])]);
  if (GIVES_SAME.test(method)) return container;
  if (/^(values|Values|values_mut)$/.test(method)) return foreign("[]", [elementOf(container, null)]);
  if (method === "items" || method === "entries")
    return foreign("[]", [foreign("()", [UNKNOWN, elementOf(container, null)])]);
  return GIVES_ELEMENT.test(method) && (method !== "join" || HOLDS_ONE.test(container.name))
    ? elementOf(container, null)
    : UNKNOWN;
}
