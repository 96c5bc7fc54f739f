import * as z from "zod";
import { cachedByContent } from "../../../shared/cached.ts";
import type { Cache } from "../../../shared/store.ts";
import { sentencesIn } from "./sentences.ts";
import { CASING_WORDS, type FiledTopic, LANGUAGE_CLAUSE, LANGUAGE_WORDS, NAMED_THINGS } from "./topics.ts";

const keysOf = <T extends object>(table: T): Array<keyof T & string> => Object.keys(table) as Array<keyof T & string>;

const demandSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("limit"), subject: z.string(), limit: z.int().positive() }),
  /** `rule` is set where a built-in rule looks for the same thing, and `construct` where the text spells it out. */
  z.object({
    kind: z.enum(["ban", "allow"]),
    rule: z.string().nullable(),
    construct: z.string().nullable(),
    instead: z.string().nullable(),
  }),
  z.object({ kind: z.literal("casing"), thing: z.enum(keysOf(NAMED_THINGS)), casing: z.enum(keysOf(CASING_WORDS)) }),
]);

const statementSchema = z.object({
  line: z.int().positive(),
  /** Its place among the sentences of its file. */
  sentence: z.int(),
  demand: demandSchema,
  /** It says "avoid" or "prefer", not "never". */
  isSoft: z.boolean(),
  /** Empty for all. */
  languages: z.array(z.string()),
  /** Where it holds and where it does not: `test`, `script`, `source`, or a path. */
  only: z.array(z.string()),
  except: z.array(z.string()),
});

export type Demand = z.infer<typeof demandSchema>;
/** A sentence of a conventions file that can be followed without a model. */
export type ConventionStatement = z.infer<typeof statementSchema>;

const MAX_SENTENCE_LENGTH = 400;
const BANS =
  /^(?:\w+: )?(?:never|do not|don't|no|avoid|ban)\b|\b(?:(?:must|should|may|shall) (?:not|never)|never|do not|don't) (?:use|call|import|be used|add|write|leave)\b|\b(?:is|are) (?:not (?:allowed|permitted)|banned|forbidden|prohibited|disallowed|discouraged)\b/i;
const ALLOWS =
  /\b(?:is|are) (?:\w+ly )?(?:allowed|permitted|fine|ok|okay|acceptable|encouraged)\b|\bwe (?:allow|permit|accept)\b|^allow\b|\b(?:may|can|free to|ok to|okay to|fine to) (?:use|be used)\b|\b(?:do not|don't|never) (?:flag|report|warn)\b/i;
const BANNING_HEADING = /\b(forbidden|banned|prohibited|disallowed|never use|do not use|don't use)\b/i;
/** A rule with a condition takes judgement, so it is left to the model. */
const CONDITION =
  /\b(unless|without|when(ever)?|if|only|while|during|outside|before|after|until|directly|inside|on (a|an|the)|to (?!use\b)\w+|for (?!the\b)\w+)\b/i;
const SETS_LIMIT =
  /\b(max(imum)?|most|under|below|less|fewer|more than|longer|deeper|exceed|limit(ed)?|up to|within|over|beyond|above|past|shorter)\b|[<\u2264]/i;
const PLACE =
  /\b(except (?:in|for|under)|outside(?: of)?|in|under) (?:the |our )?(`[^`]*[/*][^`]*`|[\w.-]+\/[\w./*-]*|tests?\b|scripts?\b|(?:production|library|application|non-test)\b)( code| files)?/gi;
/** A section on tests alone, not one such as "Style and testing". */
const ON_TESTS = /^(?!.*(\band\b|[&,/]))(\S+ ){0,2}test(s|ing)?( \S+){0,2}$/i;
const NEXT_PREFERRED = /`[^`]+`,? (?:instead of|rather than|over|not) (?=`)/gi;
const NOT_CODE = /^(npm|npx|yarn|pnpm|git|pip|cargo|make|sudo|rm|docker)\b|^-|\/$|\.(md|json|ya?ml|lock|toml|env)$/;

function constructsIn(text: string): string[] {
  const quoted = [...text.matchAll(/`([^`]{1,60})`/g)].map(([, construct = ""]) => construct.trim());
  const bare =
    quoted.length > 0
      ? []
      : [...text.matchAll(/(?<![\w./])([A-Za-z_]\w+(?:\.\w{2,})+(?:\(\))?|\w+!?\(\)|\beval\b)/g)].map(
          ([, construct = ""]) => construct,
        );
  return [...quoted, ...bare].filter((construct) => !NOT_CODE.test(construct));
}

function ruleFor(text: string, topics: readonly FiledTopic[]): string | null {
  return (
    topics.find(({ words, amount }) => !amount && words.test(text))?.subject ??
    /(?:^|\s)`([a-z]+(?:-[a-z]+)+)`(?: rule| findings?)/.exec(text)?.[1] ??
    null
  );
}

function verdictsOn(
  kind: "ban" | "allow",
  text: string,
  instead: string | null,
  topics: readonly FiledTopic[],
): Demand[] {
  const spelt = constructsIn(text).map((construct) => ({
    kind,
    rule: ruleFor(`\`${construct}\``, topics),
    construct,
    instead,
  }));
  const rule = ruleFor(text, topics);
  return rule && !spelt.some((one) => one.rule === rule) ? [{ kind, rule, construct: null, instead }] : spelt;
}

function namingIn(sentence: string): Demand[] {
  // "camelCase for variables and functions, PascalCase for classes" is read a style at a time.
  const count = keysOf(CASING_WORDS).filter((casing) => CASING_WORDS[casing].test(sentence)).length;
  const clauses = count > 1 ? sentence.split(/,| and (?=\S+[cC]ase)|(?<=[cC]ase\W?) and /i) : [sentence];
  return clauses.flatMap((clause) => {
    const casing = keysOf(CASING_WORDS).find((one) => CASING_WORDS[one].test(clause));
    const isAboutOthers =
      /\b(not|never|no|env(ironment)?|database|column|JSON|CSS|SQL|test|component|private|exported|public|hook)s?\b/i.test(
        clause,
      );
    return casing && !isAboutOthers
      ? keysOf(NAMED_THINGS)
          .filter((thing) => NAMED_THINGS[thing].test(clause))
          .map((thing) => ({ kind: "casing" as const, thing, casing }))
      : [];
  });
}

function limitIn(sentence: string, topics: readonly FiledTopic[]): Demand[] {
  if (!SETS_LIMIT.test(sentence) && !/(length|width|depth|complexity):? /i.test(sentence)) return [];
  // A number that is given as an example is no limit.
  if (/\b(e\.g\.|for example|such as)\W{0,6}\d/i.test(sentence)) return [];
  for (const { subject, words, amount } of topics) {
    const [, first, second] = (words.test(sentence) && amount?.exec(sentence)) || [];
    const limit = Number(first ?? second);
    if (limit > 0)
      return /\b(commit|subject|PR|pull request|message|response)s?\b/i.test(sentence)
        ? []
        : [{ kind: "limit", subject, limit }];
  }
  return [];
}

function demandsIn(sentence: string, isUnderBan: boolean, topics: readonly FiledTopic[]): Demand[] {
  const exact = [...limitIn(sentence, topics), ...namingIn(sentence)];
  if (exact.length > 0) return exact;
  const [, preferred, rejected] =
    /^(?:always )?(?:use|prefer) (.*?),? (?:instead of|rather than|over|not|never) (.*)/i.exec(sentence) ?? [];
  // A sentence may go on to further pairs, as in "`a` instead of `b`, and `c` instead of `d`".
  const [claim = "", ...advice] = (rejected?.replace(NEXT_PREFERRED, "") ?? sentence)
    .split(/[;\u2014\u2013(:]\s| - |, (?:use|prefer|since|because|as|it|we) | because | since /)
    .filter((part) => !/^\w+$/.test(part) || part === sentence);
  const prose = claim.replace(/`[^`]*`/g, "``");
  if (ALLOWS.test(prose) && !/\bnot (allowed|permitted)\b/i.test(prose))
    return verdictsOn("allow", claim, null, topics);
  const isBan = rejected !== undefined || BANS.test(prose) || (isUnderBan && /^(``[\s,]*(and |or )?)+$/.test(prose));
  const isAboutUse =
    rejected !== undefined ||
    isUnderBan ||
    !/^(never|do not|don't) (?!use|call|import|add|write|leave|commit|swallow|introduce)/i.test(prose);
  const instead = constructsIn(preferred ?? advice.join(" "))[0] ?? null;
  const isTicketRule = /\bTODOs?\b.*\b(ticket|issue)\b/.test(prose);
  return isTicketRule || (isBan && isAboutUse && !CONDITION.test(prose))
    ? verdictsOn("ban", claim, instead, topics)
    : [];
}

function placesIn(sentence: string): Pick<ConventionStatement, "only" | "except"> & { rest: string } {
  const places = { only: [] as string[], except: [] as string[] };
  const rest = sentence.replace(PLACE, (_match, word: string, place: string) => {
    const role = /^tests?$/i.test(place)
      ? "test"
      : /^scripts?$/i.test(place)
        ? "script"
        : /^[a-z-]+$/i.test(place)
          ? "source"
          : null;
    places[/^(except|outside)/i.test(word) ? "except" : "only"].push(role ?? place.replace(/^`|[`.]$/g, ""));
    return "";
  });
  return { ...places, rest: rest.replace(/^[\s,]+|[\s,.!]+$/g, "").replace(/\s+/g, " ") };
}

export function compileStatements(markdown: string, topics: readonly FiledTopic[]): ConventionStatement[] {
  const languagesOf = (words: string): string[] =>
    keysOf(LANGUAGE_WORDS).filter((name) => LANGUAGE_WORDS[name]?.test(words));
  return sentencesIn(markdown).flatMap(({ line, text, headings }, sentence) => {
    if (text.length > MAX_SENTENCE_LENGTH) return [];
    const languages = [text, ...headings.slice(1).toReversed()].map(languagesOf).find(({ length }) => length > 0) ?? [];
    const { only, except, rest } = placesIn(
      text.replace(LANGUAGE_CLAUSE, (words) => (languagesOf(words).length > 0 ? "" : words)),
    );
    const isSoft = /\b(avoid|prefer|discouraged|should|try|ideally|aim)\b/i.test(text);
    const demands = demandsIn(rest, BANNING_HEADING.test(headings.at(-1) ?? ""), topics);
    const isOnTests = only.length + except.length === 0 && headings.some((heading) => ON_TESTS.test(heading));
    const places = { only: isOnTests ? ["test"] : only, except };
    return demands.map((demand) => ({ line, sentence, demand, isSoft, languages, ...places }));
  });
}

export function loadStatements(
  texts: readonly string[],
  topics: readonly FiledTopic[],
  cache: Cache,
): Promise<ConventionStatement[][]> {
  return cachedByContent(cache, { kind: "conventions", version: 7, schema: z.array(statementSchema) }, texts, (text) =>
    compileStatements(text, topics),
  );
}
