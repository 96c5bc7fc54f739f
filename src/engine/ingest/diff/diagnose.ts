import type { RefusalCode } from "./refusals.ts";

/** The first bytes of gzip, zip, bzip2, xz and zstd. Bytes above 0x7F depend on the decoding, so any will do. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: file signatures are made of them
const ARCHIVE = /^(?:\x1f.\x08|PK\x03\x04|BZh\d1AY|.7zXZ\0|\([^ -~]\/[^ -~]|.{257}ustar[\0 ])/s;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what marks binary data
const CONTROL_CHARACTER = /[\0-\x08\x0e-\x1a]/;
const SUMMARY_LINE =
  /^(?: \d+ files? changed|[\d-]+\t[\d-]+\t|[ACDMRTU]\d{0,3}\t|:\d{6} \d{6} | (?:create|delete) mode \d|Only in |Files .* differ$)/s;
const STAT_BAR = / \| +(?:\d|Bin)/;

export function isArchive(text: string): boolean {
  return ARCHIVE.test(text);
}

/** Names the encoding that hid a diff's line breaks, if one did. */
export function diagnoseEncoding(text: string): RefusalCode | null {
  if (/%0A(?:%40%40|@@|diff|index|---|similarity|old)/i.test(text)) return "url_encoded_diff";
  if (/\\n(?:@@ -|\+\+\+ |index [0-9a-f]{4}|similarity index |old mode )/.test(text)) return "json_escaped_diff";
  return null;
}

export function diagnoseSingleLine(line: string): RefusalCode | null {
  const runsOn = /.(?:@@ -\d|index [0-9a-f]{4,64}\.\.|similarity index \d|old mode \d{6})/s.test(line);
  return diagnoseEncoding(line) ?? (runsOn ? "newlines_removed" : null);
}

/** Recognises the start of a diff format that is not read, wherever it stands in the input. */
export function diagnoseOtherFormat(line: string, next: string): RefusalCode | null {
  if (/^(?:diff --cc |diff --combined |@@@+ -\d)/.test(line)) return "combined_diff";
  if (line.startsWith("***************") && /^\*\*\* \d/.test(next)) return "context_diff";
  if (/^\d+(?:,\d+)?[acd]\d+(?:,\d+)?$/.test(line) && /^[<>]/.test(next)) return "normal_diff";
  return null;
}

/** Says what an input without a single change is instead. */
export function diagnoseNoChanges(lines: readonly string[], hasCommits: boolean): RefusalCode {
  if (hasCommits) return "log_without_patch";
  const text = lines.join("\n").trimStart();
  if (/^<(?:!doctype|html|head|body|\?xml)/i.test(text)) return "html_page";
  if (/^(?:(?:fatal|error|warning|usage): |git: ')/.test(text)) return "git_error";
  if (CONTROL_CHARACTER.test(text)) return "binary_input";
  const isSummary = lines.some(isSummaryLine) || isListOfPaths(lines);
  return diagnoseEncoding(text) ?? (isSummary ? "summary_only" : "not_a_diff");
}

const HEADER_END = /^(?:(?:rename|copy) to |new mode \d{6}|\\ No newline|\+\+\+ \S)/;
const LIST_ITEM = /^ {0,4}[-+*] \S/;

/** Whether the text above the first file is the end of another file's changes, and no message or summary. */
export function startsInsideFile(above: readonly string[]): boolean {
  const isChange = (line: string): boolean => /^[-+]/.test(line) && !/^-{2,} ?$|^-{5}/.test(line);
  const isOfHunk = (line: string): boolean => isChange(line) || (line.startsWith(" ") && !isSummaryLine(line));
  if (HEADER_END.test(above.at(-1) ?? "")) return true;
  const start = above.findLastIndex((line) => line !== "" && !isOfHunk(line)) + 1;
  const tail = above.slice(start);
  const changes = tail.filter(isChange);
  if (changes.some((line) => !LIST_ITEM.test(line))) return true;
  // What is left could be a list or an indented message. But a hunk has nothing above it, save a line cut in two,
  // and no empty line below it.
  const isList = start > 0 && tail.every((line) => LIST_ITEM.test(line));
  return start <= 1 && !isList && tail.at(-1) !== "" && tail.some((line) => line.trim() !== "");
}

function isSummaryLine(line: string): boolean {
  return SUMMARY_LINE.test(line) || (line.startsWith(" ") && STAT_BAR.test(line));
}

function isListOfPaths(lines: readonly string[]): boolean {
  const looksLikeCode = (line: string): boolean => /^\s|[=;:{}<>]|[.,!?)]$/.test(line);
  const looksLikePath = (line: string): boolean => /\.\w{1,12}"?$/.test(line) || (/\//.test(line) && !/ /.test(line));
  return !lines.some(looksLikeCode) && lines.some(looksLikePath);
}
