/** Which `${{ }}` expressions give text that an outsider wrote. */

const EXPRESSION = /\$\{\{((?:[^}$]|\}(?!\})|\$(?!\{\{)){1,400})\}\}/g;
const TEXT_FIELD =
  /\bgithub\.(head_ref|event\.[\w.*]{0,80}\b(title|body|message|page_name|display_title|head_branch|head\.(ref|label)|(head\.repo|head_repository)\.(default_branch|description|homepage)|(author|committer)\.(name|email)|(title|body)\.from))(?![\w.])/i;
const WHOLE_OBJECT =
  /\btoJSON\( ?github(\.event(\.(issue|pull_request|comment|review|discussion|head_commit|commits))?)? ?\)/i;
/** Only someone with write access can set these. */
const TRUSTED = /^github\.event\.(inputs|release|client_payload|milestone|deployment)\b/i;
const TESTS =
  /\b(contains|startsWith|endsWith)\((?:[^()]|\([^()]*\))*\)|(?<![\w.*])[\w.*]+(?: ?[!=]= ?[\w.'*]+| ?&&)/gi;

/** The untrusted values that a line's expressions yield. One that is only tested yields a boolean. */
export function untrustedIn(text: string, variables: ReadonlyMap<string, string>): string[] {
  return [...text.matchAll(EXPRESSION)].flatMap(([, written = ""]) => {
    const expression = written
      .replace(/\[ ?'(\w+)' ?\]/g, ".$1")
      .replace(/\[[\d*]+\]/g, ".*")
      .replace(/'[^']*'/g, "''")
      .replace(TESTS, "");
    const field = TEXT_FIELD.exec(expression)?.[0] ?? WHOLE_OBJECT.exec(expression)?.[0];
    if (field) return TRUSTED.test(field) ? [] : [field];
    const variable = /\benv\.(\w+)/.exec(expression)?.[1];
    return variables.get(variable ?? "") ?? [];
  });
}
