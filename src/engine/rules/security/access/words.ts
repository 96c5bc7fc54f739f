/** The words by which code speaks of who may do what. */
import { wordsOf } from "../../../../shared/wording.ts";

const SUBJECT =
  /\b(auth[nz]?|authenticat\w+|authori[sz]\w+|permissions?|privileges?|perms?|acl|csrf|superuser|staff|admin(istrator)?|moderator|sudo|logged ?in|signed ?in|login|roles?|guards?|jwt|access|owner(ship)?|api key)\b/;
const DEMANDS =
  /\b(require[sd]?|ensure|check|verify|assert|must|only|is|has|valid(ated?)?|needs|deny|restrict|enforce|middleware|guards?|allowed|protect)\b/;
const ALONE =
  /^(pre |use |with |jwt |basic |bearer )?(auth[nz]?|authenticated?|authori[sz]ed?|protect(ed)?|secured|guards?)( user| resource| request| admin| procedure)?$|^(user |current user )?(can|cannot|may|owns)\b(?! be\b)|^accessible\b|^user passes test$|^(require|verify|validated) (user|session|token|request)$|^valid \w+ token$|^get current (active )?(super)?user$/;
const WAIVES = /\b(skip|exempt|optional|optionally|no|not|without|anonymous|maybe|try|set|log|error|exception)\b/;

/** A quick test of a line of text, which lets through much that is no guard. */
export const SPEAKS_OF_ACCESS =
  /auth(?!or(?!i))|permi|privil|perms?\b|acl\b|csrf|superuser|staff|admin|moderator|sudo|logged|signed|login|role|guard|jwt|access|owne|owns|api_?key|protect|secured|forbid|40[13]|allowed|\bcan|[a-z]Can|\bmay|middleware|user_passes|current_\w*user|(require|verify|validated)_?(user|session|token|request)/i;

/** A call that gives only what the caller may see, such as `permitted_ids(user)`. */
export const NARROWS = /\b(permitted|viewable|accessible)[_A-Z]\w*\(/;

/** The text of code that turns a caller away. */
export const REFUSES =
  /(?<![\w.])40[13]\b|_40[13]_|forbid|unauthori[sz]ed|unauthenticated|permission.?(denied|error)|access.?(denied|forbidden)|(?<!method.?)not.?(allowed|authori[sz]ed|permitted|logged.?in)|no.?(privileges|permission|authori[sz]ation)/i;

/** `login_required`, `ensureAdmin`, `IsAuthenticated`, `canEdit`. */
export function isGuardName(name: string): boolean {
  const words = wordsOf(name).join(" ");
  return !WAIVES.test(words) && (ALONE.test(words) || (SUBJECT.test(words) && DEMANDS.test(words)));
}
