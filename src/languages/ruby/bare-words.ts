/** A bare word that is no variable is a call. This proves that nothing answers it. */
import type { NameUse } from "../../code/names/scopes.ts";
import { type FileText, type Repository, type Suspect, wordPattern, wordSet } from "../../code/names/table.ts";
import { holderAt, type Lineage, lineageOf, mayBeReopened } from "./lineage.ts";
import { memberTable } from "./members.ts";

const RUBY_FILE = /\.(rb|rake|erb|haml|slim|jbuilder|rsb|sql)$/;
const SCHEMA = /\.sql$|(^|\/)(schema\.rb$|migrat)/;
const TEST = /(^|\/)(specs?|tests?|features)\//;
/** Columns, associations and gems give these methods that no code spells. */
const MODEL_FOLDER = /(^|\/)(models|concerns|helpers)\//;

/** Methods of Ruby, Rails and the test frameworks whose names are also common for variables. */
const COMMON_METHODS =
  wordSet(`action_name alert all app args arguments attachments attributes body binding caller changes class config
  connection controller controller_name cookies count current_user data default description display env errors example
  exception first flash format formats hash headers helper helpers id inspect job_id last length locale location logger mail
  message method model name new notice now object options page params path rand record request resource response root scope
  select session settings size status subject t text time title to_s type url value values view`);
/** Every object has these, but they throw without an argument. */
const NEEDS_ARGUMENT = /^(method|format|open|select|test|system|send|load)$/;
/** Any one letter but those that name a framework's helpers. */
const LETTER = /^(?![hjlrt])[a-z]$/;

/** Any symbol, string or key may be made into a method, unless it only picks an element. */
function maySpell(text: string, name: string): boolean {
  const word = wordPattern(name);
  const spelt = `\\bdef (self\\.)?${word}|(?<![\\w:]|\\w\\[):${word}|(?<!\\w\\[)["']${word}["']|%[iw]\\W[^\\])]*${word}`;
  return new RegExp(`${spelt}|\\b(alias|enum|attr\\w*|store\\w*)\\b.*${word}`).test(text);
}

/** Where the text defines the method: by `def`, or by a statement that lists its name, as `attr_reader` does. */
function definitionsIn(text: string, name: string): number[] {
  const word = wordPattern(name);
  const pattern = `\\bdef (?:self\\.)?${word}(?![?!=])|^[ \\t]*(?:[a-z_]+!?[ (]+)?(?::\\w+[?!]?,\\s*)*:${word}|%[iw]\\W[^\\])]*${word}|\\balias ${word}`;
  return Array.from(text.matchAll(new RegExp(pattern, "gm")), ({ index, 0: match }) => index + match.length);
}

/** Other code calls it with no variable or method of its own behind it, so a gem has it. */
function callsItBare(text: string, name: string): boolean {
  const word = wordPattern(name);
  const binds = `${word}[\\w, *)]*(\\|\\||\\+)?=[^=~>]|(\\bdef |\\||=> *|-> *\\(?|\\bfor ).*${word}`;
  const code = text.replace(/(^|\s)#(?!\{).*|"[^"\n#]*"|'[^'\n]*'/g, "");
  return new RegExp(`(?<![.:@/-])${word}(?![:?!/-])`).test(code) && !new RegExp(binds).test(code);
}

/** A block that takes no parameters may be run on another object. */
function mayBeRebound({ scope }: NameUse, text: string): boolean {
  return scope.visible.some(
    ({ kind, span }) => kind === "block" && !/^(do|\{)\s*\||^->/.test(text.slice(span.start, span.start + 40)),
  );
}

async function hasSubclass(name: string, repository: Repository): Promise<boolean> {
  const inherits = new RegExp(`(<|Class\\.new\\()\\s*[\\w:]*\\b${name}\\b(?!::)`);
  for await (const { text } of repository.mentioning(name, (path) => path.endsWith(".rb") && !TEST.test(path)))
    if (inherits.test(text)) return true;
  return false;
}

/** A class that nothing here makes an instance of may leave its methods to subclasses in other repositories. */
async function isPutToUse({ path, text, use }: Suspect, name: string, repository: Repository): Promise<boolean> {
  if (memberTable.unmarkedBases?.ownPaths.test(path)) return true;
  if (text.startsWith("def self.", use.scope.owner.span.start) || /(?<![\w.:])new[(.]/.test(text)) return true;
  const makes = new RegExp(`\\b${name}\\s*\\.new\\b`);
  for await (const other of repository.mentioning(name)) if (makes.test(other.text)) return true;
  return false;
}

/** `isApart` says that a method of an unrelated class cannot be the one that is called. */
function mayAnswer({ path, text }: FileText, suspect: Suspect, lineage: Lineage, isApart: boolean): boolean {
  const { name } = suspect.use;
  if (LETTER.test(name))
    return new RegExp(`\\b(def |(attr\\w+|Struct\\.new|Data\\.define).*:|let!?\\(:)${name}\\b(?![.?!])`).test(text);
  if (SCHEMA.test(path)) return !isApart || (lineage.beyond !== "nothing" && MODEL_FOLDER.test(suspect.path));
  const definitions = definitionsIn(text, name);
  if (definitions.length === 0) {
    // A delegator answers for any object, whose methods show only where they are called.
    const isDelegated = lineage.beyond === "anything" && !suspect.wasBound && name.length > 2;
    return (
      (isDelegated && new RegExp(`\\.${wordPattern(name)}`).test(text)) ||
      (path.endsWith(".rb") && callsItBare(text, name))
    );
  }
  if (!isApart || memberTable.patchFiles?.test(path)) return true;
  return definitions.some((offset) => {
    const holder = holderAt(text, offset);
    return !holder?.isClass || lineage.types.has(holder.name) || /^(Object|Class|Module)$/.test(holder.name);
  });
}

export async function isUnanswered(suspect: Suspect, repository: Repository): Promise<boolean> {
  const { path, text, use, wasBound, elsewhere, nearest } = suspect;
  const { name } = use;
  const { span } = use.scope.owner;
  const isInMethod = text.startsWith("def", span.start);
  const isShort = LETTER.test(name) || (name.length <= 2 && text[use.end] === ".");
  const isUniversal = memberTable.universal.test(name) && !NEEDS_ARGUMENT.test(name);
  if (!(wasBound || isInMethod || isShort) || isUniversal) return false;
  const isCommon = COMMON_METHODS.has(name) || NEEDS_ARGUMENT.test(name);
  const isOutOfReach = elsewhere !== null && span.start <= elsewhere.start && elsewhere.end <= span.end;
  if (!wasBound && !isOutOfReach && mayBeRebound(use, text)) return false;
  if (new RegExp(`\\bdef (self\\.)?${wordPattern(name)}`).test(text)) return false;
  const lineage = await lineageOf(suspect, repository);
  if (isCommon && lineage.beyond !== "nothing") return false;
  if (!LETTER.test(name) && lineage.files.some((file) => maySpell(file.text, name))) return false;

  const holder = holderAt(text, use.start);
  // Rails makes these from the routes.
  if (/_(path|url)$/.test(name) && !(holder?.isClass && lineage.beyond === "nothing")) return false;
  const isOwnObject = holder !== null && (holder.isClass || text.startsWith("def self.", span.start));
  const isKnown = isInMethod && isOwnObject && lineage.beyond !== "anything" && !mayBeReopened(holder.name, suspect);
  if (isCommon && !isKnown) return false;
  const isCopied = elsewhere !== null && (isKnown || /[a-z]_[a-z]/.test(name)) && !MODEL_FOLDER.test(path);
  const lacksItsMark = isKnown && new RegExp(`@${wordPattern(name)}`).test(text);
  const isVariable = wasBound || isShort || isOutOfReach || nearest !== null || isCopied || lacksItsMark;
  if (!isVariable && !(isKnown && lineage.beyond === "nothing" && (await isPutToUse(suspect, holder.name, repository))))
    return false;

  const isApart = isKnown && !(await hasSubclass(holder.name, repository));
  const isAsked = (other: string): boolean =>
    (other !== path || LETTER.test(name)) && RUBY_FILE.test(other) && TEST.test(other) <= TEST.test(path);
  for await (const other of repository.mentioning(name, isAsked))
    if (mayAnswer(other, suspect, lineage, isApart)) return false;
  return true;
}
