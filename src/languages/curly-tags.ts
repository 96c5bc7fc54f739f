/** The tags of Jinja, Django and Twig templates, which share their syntax. */
import { blank } from "../code/syntax/regions.ts";

/** A use of a name in a tag. */
export interface TagUse {
  at: number;
  /** `["order", "total"]`, or one name. */
  path: string[];
  /** It is a filter, a tag or a function, and no variable. */
  isHelper: boolean;
  /** Its value is written to the page unescaped. */
  isRaw: boolean;
}

const UNREAD = /\{#[\s\S]*?(#\}|$)|\{%-?\s*(comment|raw|verbatim)\b[\s\S]*?(\{%-?\s*end\2|$)/g;
const TAG = /\{\{([\s\S]{1,2000}?)\}\}|\{%([\s\S]{1,2000}?)%\}/g;
const STRING = /"[^"]*"|'[^']*'/g;
const NAME = /(\|\s*)?(?<![\w.])([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)(\s*\(|=(?!=))?/g;
/** Filters that leave markup in a value as it is. */
const UNESCAPED =
  /^[-~]?\s*[\w.]+(\([^()]*\)|\[[^\]]*\])?(\s*\|\s*(trim|lower|upper|default\b[^|]*))*\s*(\|\s*(safe|raw)\s*)?[-~]?$/;
const OWN_TAG =
  /^(end\w+|if|elif|elseif|else|for|empty|block|extends|include|import|from|load|set|with|url|static|trans\w*|blocktrans\w*|macro|call|filter|autoescape|csrf_token|spaceless|cycle|now|embed|use|apply|do)$/;

export function* usesInTags(template: string): Iterable<TagUse> {
  let isEscaping = true;
  for (const { 1: value, 2: statement = "", index } of template.replace(UNREAD, blank).matchAll(TAG)) {
    if (/^-?\s*(end)?autoescape\b/.test(statement)) isEscaping = !/autoescape\s+(off|false)\b/.test(statement);
    if (/^-?\s*(load|block|macro|endblock)\b/.test(statement)) continue;
    const code = (value ?? statement).replace(STRING, blank);
    const isRaw = value !== undefined && UNESCAPED.test(code) && (!isEscaping || /\|\s*(safe|raw)\b/.test(code));
    for (const [place, { 1: bar, 2: name = "", 3: after = "", index: offset }] of [...code.matchAll(NAME)].entries()) {
      const isTag = place === 0 && value === undefined;
      if (after === "=" || (isTag && OWN_TAG.test(name))) continue;
      const path = name.split(".");
      const isHelper = path.length === 1 && (isTag || bar !== undefined || after !== "");
      yield { at: index + 2 + offset, path, isHelper, isRaw: isRaw && place === 0 };
    }
  }
}
