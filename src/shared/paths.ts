import { wordsOf } from "./wording.ts";

/** What a file is for, from the most strictly judged to the least. */
export const FILE_ROLES = ["source", "script", "example", "test", "documentation"] as const;
export type FileRole = (typeof FILE_ROLES)[number];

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

/** A workflow or an action of GitHub's, or of a host that runs the same. */
export function isWorkflow(path: string): boolean {
  return /(^|\/)\.(github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$|(^|\/)action\.ya?ml$/.test(path);
}
