/**
 * Checks that keep a path inside its folder or a URL away from private addresses, or that prove who serialised some
 * data. They are written in too many ways to tell which outcome is the safe one, so it is enough that the code
 * decides by one.
 */
import type { Node } from "../syntax/nodes.ts";
import { simpleName, stringValue } from "../syntax/shapes.ts";
import { leadingText } from "./constants.ts";
import { ingredientsOf } from "./ingredients.ts";
import { isSpelt } from "./spellings.ts";
import type { CheckedValue } from "./subject.ts";
import type { Hazard } from "./table.ts";

const TESTS_PREFIX =
  /^((str_)?starts?_?with\??|HasPrefix|(mb_)?stri?pos|strncmp|substr|indexOf|is_relative_to|relative_to|strip_prefix|common(path|prefix)|parents?|getParent(File)?|dirname|Dir|GetDirectoryName|ascend|IsBaseOf)$/i;
const TESTS_LOCALITY = /^(IsLocal|ValidPath|ParentDir|Normal|GetInvalidFileNameChars|validate_file|pardir)$/;
const SEARCHES = /contains|includes?|index|strpos|strstr|test|match|any|some|prefix|starts?_?with/i;
const CLIMBS = /\.\.|\\\.\\+\.|^\\*\/\\*$|^\[[^\]]*\/[^\]]*\]$/;
export const TESTS_ADDRESS =
  /private|loopback|(link|site)_?local|is_?global|is_?reserved|NO_PRIV_RANGE|unicast|is_?internal|is_?public/i;

const TESTS_SIGNATURE =
  /^(compare_digest|hash_equals|timingSafeEqual|(fixed_length_)?secure_compare|isEqual|FixedTimeEquals)$/;

const TESTS: Partial<Record<Hazard, (node: Node, subject: CheckedValue) => boolean>> = {
  path: confinesPath,
  url: confinesUrl,
  object: (node, subject) =>
    node.kind === "call" && TESTS_SIGNATURE.test(simpleName(node) ?? "") && subject.feeds(node),
};

export function confines(condition: Node, subject: CheckedValue): boolean {
  const test = TESTS[subject.hazard];
  return test !== undefined && ingredientsOf(subject.source, condition).some((part) => test(part, subject));
}

function confinesPath(node: Node, subject: CheckedValue): boolean {
  if (node.kind !== "call" && node.kind !== "member" && node.kind !== "binary") return false;
  if (node.kind === "binary" && (node.operator === "==" || node.operator === "!=")) {
    // `basename(name) != name`.
    const { source } = subject;
    const isBaseName = (side: Node): boolean =>
      ingredientsOf(source, side).some((part) => isSpelt(source, part, source.language.flow.sanitisers.path));
    const sides = [node.left, node.right];
    return sides.every((side) => subject.feeds(side)) && sides.some(isBaseName);
  }
  const name = node.kind === "binary" ? node.operator : (simpleName(node) ?? "");
  if (looksForClimbing(node, name, subject)) return true;
  return TESTS_PREFIX.test(name) && isNormalised(node.kind === "member" ? node.object : node, subject);
}

function looksForClimbing(node: Node, name: string, subject: CheckedValue): boolean {
  const searches = node.kind === "binary" ? /in$|~/.test(name) : SEARCHES.test(name) || /^all$/i.test(name);
  if (!searches && !TESTS_LOCALITY.test(name)) return false;
  const isMark = (part: Node): boolean =>
    part.kind === "literal" ? isClimbingMark(part, name) : TESTS_LOCALITY.test(simpleName(part) ?? "");
  return ingredientsOf(subject.source, node).some(isMark) && subject.feeds(node);
}

/** A slash counts where it is searched for, and not where the path is put together. */
function isClimbingMark(literal: Node & { value: string }, search: string): boolean {
  if (!CLIMBS.test(literal.value)) return false;
  if (/\.\\*\./.test(literal.value)) return /^[\W]*$/.test(literal.value);
  const { parent } = literal;
  const user = parent?.kind === "binary" ? parent.operator : parent ? simpleName(parent) : null;
  return user === search && !/prefix|with/i.test(search);
}

/** The prefix of `/srv/files/../../etc` proves nothing. */
function isNormalised(node: Node, subject: CheckedValue): boolean {
  const { source } = subject;
  return (
    ingredientsOf(source, node).some(
      (part) =>
        (part.kind === "call" || part.kind === "member") &&
        isSpelt(source, part, source.language.flow.normalisers) &&
        subject.feeds(part),
    ) || isNormalisedItself(node, subject)
  );
}

/** The subject is the result of the normalising, as `full` is in `full = realpath(name)`. */
function isNormalisedItself(node: Node, subject: CheckedValue): boolean {
  const { source } = subject;
  const own = ingredientsOf(source, node).find((part) => subject.is(part));
  const parts = own ? ingredientsOf(source, own) : [];
  return parts.some((part) => part.kind === "call" && isSpelt(source, part, source.language.flow.normalisers));
}

function confinesUrl(node: Node, subject: CheckedValue): boolean {
  const name = simpleName(node) ?? "";
  if (node.kind !== "call") return node.kind === "member" && TESTS_ADDRESS.test(name) && subject.feeds(node);
  const names = [name, ...node.args.flatMap((one) => ingredientsOf(subject.source, one)).map(simpleName)];
  if (names.some((one) => TESTS_ADDRESS.test(one ?? ""))) return subject.feeds(node);
  if (!/starts?_?with|HasPrefix|strpos|IsBaseOf/i.test(name) || !subject.feeds(node)) return false;
  return !subject.hasHost(node) && node.args.some((prefix) => !subject.feeds(prefix) && endsHost(prefix, subject));
}

/** `https://a.example` is also how `https://a.example.evil.test` starts. A prefix that is out of view is trusted. */
function endsHost(prefix: Node, { source }: CheckedValue): boolean {
  const texts = ingredientsOf(source, prefix).flatMap((part) => stringValue(part) ?? []);
  return texts.length === 0 || leadingText(source, prefix) === "/" || /\/\/[^/]+\//.test(texts.join(""));
}
