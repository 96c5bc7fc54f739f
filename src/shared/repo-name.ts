/** `owner/name`. It goes into URLs, so neither part may be a step up. */
export const REPO = /^[\w-]{1,100}\/(?!\.\.?$)[\w.-]{1,100}$/;

/** GitLab's `group/project`, with any subgroups between them. */
export const PROJECT = /^\w[\w.-]{0,254}(\/(?!\.\.?(\/|$))[\w.][\w.-]{0,254}){1,21}$/;

/** A Linear id, which stands for the pull request that is attached to it. */
export const TICKET = /^[a-z][a-z\d]{0,9}-\d{1,9}$/i;

/** Whether the options `pr` and `repo` can only mean GitLab. */
export function meansGitLab(pr: string, repo: string | null = null): boolean {
  if (/\/merge_requests\/\d|^[^:]*!\d+$/.test(pr.trim())) return true;
  return repo !== null && (repo.startsWith("gitlab:") || (PROJECT.test(repo) && !REPO.test(repo)));
}
