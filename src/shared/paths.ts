import { wordsOf } from "./wording.ts";

/** What a file is for, which decides how strictly it is judged. */
export type FileRole = "source" | "test" | "example" | "script" | "documentation";

const CRITICAL_WORDS = new Set(
  "auth authn authz authentication authorization authorisation authenticate authorize oauth payment payments billing admin secret secrets crypto".split(
    " ",
  ),
);

/** A path or a symbol names authentication, money, administration or secrets, as a whole word. */
export function namesCriticalFlow(text: string): boolean {
  return wordsOf(text).some((word) => CRITICAL_WORDS.has(word));
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
