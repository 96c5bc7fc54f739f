import type { Idioms } from "../../code/syntax/idioms.ts";
import { ANY, api, BUILT_IN, oneOf } from "../../code/syntax/library.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { receiverOf, simpleName, stringValue } from "../../code/syntax/shapes.ts";

/** An instance of Express's class of that name sends what it is given. */
const isOnClass = (call: Call): boolean => /Response$/.test(simpleName(receiverOf(call) ?? call) ?? "");

export const idioms: Idioms = {
  sendsReply: [
    api(
      /^\$?(res|response|reply)(\.(status|code|type|set|header)\(\))*$/,
      "send json jsonp sendStatus sendFile render redirect end",
    ),
    api(ANY, "notAllowed formatApiResponse send(Error|Json)\\w*", ({ args }) =>
      args.some((argument) => argument.kind === "name" && argument.name === "res"),
    ),
  ],
  makesReply: [api(/\b(Next)?Response$/, "json redirect rewrite", isOnClass), api(BUILT_IN, "Response")],
  addsGuard: oneOf("use addHook"),
  positions: [{ ...api(ANY, "indexOf lastIndexOf findIndex findLastIndex"), missing: "-1" }],
  lookUps: [
    api(ANY, "find findLast", ({ args }) => stringValue(args[0]) === null),
    api(ANY, "findOne findFirst findUnique findByPk findById match exec querySelector"),
  ],
  zeroIsFalse: true,
  identityOperators: /^[=!]==?$/,
  predicates: oneOf("some every filter find findIndex findLast"),
  allowsRepeatedKeys: true,
  hooks: {
    caches: oneOf("useMemo useCallback"),
    effects: oneOf("useEffect useLayoutEffect"),
    subscriptions: new Map([
      ["observe", "disconnect"],
      ["addEventListener", "removeEventListener"],
      ["setInterval", "clearInterval"],
    ]),
    stable:
      /^(set[A-Z]\w*|dispatch|router|navigate|t|\w*[rR]ef|use(Ref|Id|Form\w*|Router|Navigate|Dispatch|QueryClient|Translation|Messages|Toast|Api|EffectEvent))$/,
  },
};
