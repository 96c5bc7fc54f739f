import { folderOf } from "../../../shared/paths.ts";
import { wordsOf } from "../../../shared/wording.ts";
import { Flag, Op } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile, Reference } from "../file.ts";
import { accepts } from "./arity.ts";
import type { Resolver } from "./resolver.ts";

/** Methods that standard libraries have too, so that being the repository's only one of the name says nothing. */
const COMMON_METHOD = new Set(
  (
    "add all any append apply bind build call cancel catch clear clone close collect compare concat connect contains copy count " +
    "create decode delete dispose each emit encode end entries equals error exec execute exists extend fetch fill filter find first " +
    "flush format get has hash header headers id includes index init insert invoke is items iter join json keys last len length " +
    "list load lock log map match max merge min name new next of on once open parse path peek pop post print push put query read " +
    "remove render replace reset resolve result run save search select send set shift size skip slice sort split start status " +
    "stop stream string strip take test text then trim type unwrap update use value values wait write " +
    "tostring tojson tolist toarray tos toh tosym hashcode gethashcode gettype getclass getname getvalue getkey getmessage isempty " +
    "foreach indexof startswith endswith valueof addall hasnext containskey trygetvalue asref asstr asbytes intoiter " +
    "addeventlistener getattribute setattribute setdefault getitem setitem writestring writeall readline " +
    "formdata arraybuffer writetext readtext writebytes readbytes parseargs asmut tovec respondto tolowercase touppercase " +
    "getreader removeeventlistener toi toa isa compareto andthen getmut isfile isdir issymlink ismatch"
  ).split(" "),
);

const CONVERSION = /^(as|to|into)_/;

/** `orderStore` for a `Store` or an `OrderStore`, and `store` for an `OrderStore`. */
function suggests(receiver: string, type: string): boolean {
  const [hint, words] = [receiver, type].map((name) => ` ${wordsOf(name).join(" ")}`) as [string, string];
  return type !== "" && hint.length > 3 && (hint.endsWith(words) || words.endsWith(hint));
}

/** A receiver of a known type that lacks the method may yet be of a subtype, or have it from a trait. */
function mayBeOfReceiver(method: CodeSymbol, file: GraphFile, object: number, resolver: Resolver): boolean {
  if (file.term(object)[0] === Op.Super) return false;
  const receiver = resolver.valueOf(resolver.meaning(file, object, "value"));
  if (receiver.is !== "instance" || !receiver.type.isType) return true;
  const type = resolver.members.ownerOf(method);
  if (!type || type.kind === "interface") return true;
  return resolver.members.lineage({ is: "instance", type, args: [] }).types.some((one) => one.type === receiver.type);
}

/** With a receiver of unknown type: the one method that the receiver's name, or the method's, points to. */
export function likeliestMethod(
  { file, term, use, keywords }: Reference,
  name: string,
  resolver: Resolver,
): CodeSymbol | null {
  const { members, side } = resolver;
  const [op, object] = file.term(term);
  const mayBelong = (one: CodeSymbol): boolean => op !== Op.Member || mayBeOfReceiver(one, file, object, resolver);
  const mayOmit = resolver.systemOf(file).checksArguments === "none";
  const takesArguments = (one: CodeSymbol): boolean => {
    const mismatch = accepts(one, use, keywords);
    return mismatch === null || (mayOmit && mismatch.kind === "too-few");
  };
  const isVisible = (one: CodeSymbol): boolean => one.file === file || (!one.has(Flag.Private) && !one.isTest);
  const receiver = op === Op.Member ? file.nameOfTerm(object) : "";
  const fits = (one: CodeSymbol): boolean => one.kind === "method" && takesArguments(one) && mayBelong(one);
  const definitions = side.definitions(name, file.family);
  // An object that is built up by assignments, as `res.send = …`, tends to keep its name wherever it goes.
  const isOfNamesake = ({ parent }: CodeSymbol): boolean =>
    parent?.kind === "variable" && !parent.parent && parent.name === receiver;
  const ofNamesake =
    receiver === "" ? [] : definitions.filter((one) => isOfNamesake(one) && isVisible(one) && fits(one));
  if (ofNamesake.length === 1) return ofNamesake[0] ?? null;
  if (COMMON_METHOD.has(wordsOf(name).join("")) || CONVERSION.test(name)) return null;
  const all = definitions.filter((one) => one.parent?.name !== "" && isVisible(one));
  const methods = all.filter(fits);
  const hinted = methods.filter((one) => suggests(receiver, members.ownerOf(one)?.name ?? ""));
  if (hinted.length === 1) return hinted[0] ?? null;
  const [only] = methods;
  if (!only || all.filter(({ kind }) => kind !== "function").length > 1) return null;
  return wordsOf(name).length > 1 || folderOf(only.file.path) === folderOf(file.path) ? only : null;
}
