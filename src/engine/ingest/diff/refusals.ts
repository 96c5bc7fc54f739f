import { Problem } from "../../../shared/problem.ts";

const REMAKE = "Make the diff again and send it whole and unedited.";

/** Cause and cure by code. None quotes the input, which may hold secrets. */
const DETAILS = {
  truncated_diff: `The diff is cut off or damaged: it starts inside a hunk, a hunk has fewer lines than its @@ header counts, or a file header has no hunk. ${REMAKE}`,
  overlong_hunk: `A hunk has more lines than its @@ header counts. ${REMAKE}`,
  malformed_hunk: `A hunk changes nothing, or its header is not of the form "@@ -1,2 +1,3 @@". ${REMAKE}`,
  overlapping_hunks: `A hunk starts before the end of the one above it, so their line numbers cannot both be right. ${REMAKE}`,
  missing_file_name: `A file header names no file. ${REMAKE}`,
  missing_file_header:
    "A hunk has no file header, so its file is unknown. Send the whole diff, with the --- and +++ lines before each file's hunks.",
  combined_diff:
    "This is a combined diff of a merge or a conflict. Compare with one parent instead: `git show --first-parent <merge>`, or `git diff HEAD` during a merge.",
  word_diff:
    "This is a word diff, which does not keep lines apart. Make it again without --word-diff or --color-words.",
  summary_only:
    "This lists changed files but not their changes. Leave out --stat, --numstat, --name-only, --name-status and --raw, or add -p; for two folders, use `diff -ruN`.",
  log_without_patch:
    "This names commits but shows no changes. Use `git log -p` or `git diff <base>...<head>`; for a merge, `git show --first-parent <merge>`.",
  graph_log: "This log was drawn with --graph, which shifts the lines of its patches. Make it again without --graph.",
  context_diff: "This is a context diff (`diff -c`). Make a unified one with `diff -u`.",
  normal_diff: "This is a diff in the normal format, without context or file names. Make a unified one with `diff -u`.",
  newlines_removed:
    "The diff has lost its line breaks, as happens with `curl -d`. Send it with `curl --data-binary @-` instead.",
  url_encoded_diff: "The diff is URL-encoded. Send it as it is, for example with `curl --data-binary @-`.",
  json_escaped_diff:
    "The diff is JSON-escaped: its line breaks are written as \\n. Send the text itself (`jq -r` unwraps it), or escape it only once.",
  encoded_mail:
    "The mail is encoded as quoted-printable or base64. Apply it with `git am` and send the output of `git format-patch --stdout`.",
  compressed_input: "The input is compressed or an archive. Unpack it and send the diff as text.",
  binary_input: "The input is binary data, not a diff. Send the text that `git diff` prints.",
  git_error:
    "The input is an error or usage message from git, not a diff. Run the git command alone to see what failed.",
  html_page:
    "The input is an HTML page, not a diff. Download the raw diff (on GitHub, add .diff to the address), following redirects and signed in if need be.",
  not_a_diff: "The input is not a unified diff. Send the output of `git diff`, `git show` or `diff -u`.",
} as const;

export type RefusalCode = keyof typeof DETAILS;

export function refusal(code: RefusalCode, lineIndex?: number): Problem {
  return new Problem(code, lineIndex === undefined ? DETAILS[code] : `Line ${lineIndex + 1}: ${DETAILS[code]}`);
}
