import { isomorphicEncode, legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import { type Gap, unfinished } from "../../../contract/gaps.ts";
import { Problem } from "../../../shared/problem.ts";
import { GIT_HEADER, readGitFile } from "./git-file.ts";
import { isHunkHeader, startsLabels } from "./hunks.ts";
import { type DiffText, type ScannedEntry, skipWhile } from "./patch.ts";
import { refusal } from "./refusals.ts";

const MAIL_FIELD = /^(?:[A-Za-z][\w-]{0,60}: |[ \t]+\S)/;
const ENCODED_WORD = /=\?([\w-]{1,40})\?([bq])\?([!->@-~]{0,1000})\?=(?: (?==\?))?/gi;

/** Unfolds a mail's header lines into values by lower-case name. */
function readMailFields(lines: readonly string[]): Map<string, string> {
  const fields = new Map<string, string>();
  let name = "";
  for (const line of lines) {
    if (/^[ \t]/.test(line)) {
      fields.set(name, `${fields.get(name) ?? ""} ${line.trim()}`);
    } else {
      name = line.slice(0, line.indexOf(":")).toLowerCase();
      fields.set(name, line.slice(name.length + 1).trim());
    }
  }
  return fields;
}

/** Decodes the RFC 2047 words in which git writes a subject that is not ASCII. */
function decodeWords(value: string): string {
  return value.replace(ENCODED_WORD, (word, charset: string, encoding: string, data: string) => {
    const bytes = encoding.toLowerCase() === "q" ? decodeQ(data) : decodeBase64(data);
    if (bytes === null) return word;
    return legacyHookDecode(isomorphicEncode(bytes), normalizeEncoding(charset) === "windows-1252" ? charset : "utf-8");
  });
}

function decodeQ(data: string): string {
  return data
    .replaceAll("_", " ")
    .replace(/=([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function decodeBase64(data: string): string | null {
  return data.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(data) ? atob(data) : null;
}

const ENVELOPE = /^From ([0-9a-f]{40,64}) Mon Sep 17 00:00:00 2001/;
const SUBJECT_TAG = /^\[[^\]]*\] ?/;
const COVER_LETTER = /^\[[^\]]{0,100}\b0{1,4}\/\d{1,4}\]/;

interface MailLayout {
  messageEnd: number;
  patchStart: number;
  unread?: Gap;
}

/** Reads a `git format-patch` mail up to its patch. The message is not indented, and may itself quote a diff. */
export function readMail(source: DiffText, start: number): ScannedEntry | null {
  const { lines } = source;
  if (!startsMail(lines, start)) return null;
  const id = ENVELOPE.exec(lines[start] ?? "")?.[1];
  const fieldsStart = id === undefined ? start : start + 1;
  const bodyStart = skipWhile(lines, fieldsStart, (line) => MAIL_FIELD.test(line));
  const fields = readMailFields(lines.slice(fieldsStart, bodyStart));
  const subject = decodeWords(fields.get("subject") ?? "");
  const end = findMailEnd(lines, bodyStart);
  if (COVER_LETTER.test(subject)) return { next: end };
  if (/quoted-printable|base64/i.test(fields.get("content-transfer-encoding") ?? "")) {
    throw refusal("encoded_mail", start);
  }
  const layout = layoutByDiffstat(lines, bodyStart, end) ?? layoutByLastDiff(source, bodyStart, end);
  const commit = {
    id: id === undefined || /^0+$/.test(id) ? null : id,
    subject: subject.replace(SUBJECT_TAG, ""),
    body: lines.slice(bodyStart, layout.messageEnd).join("\n").trim(),
  };
  return { patch: { commit, fromLog: false, time: null, changes: [] }, next: layout.patchStart, unread: layout.unread };
}

function startsMail(lines: readonly string[], at: number): boolean {
  const line = lines[at] ?? "";
  if (!line.startsWith("From")) return false;
  if (ENVELOPE.test(line)) return true;
  return line.startsWith("From: ") && lines.slice(at + 1, at + 6).some((field) => field.startsWith("Subject: "));
}

/** A mail ends at the next one, or at the signature in which git gives its version. */
function findMailEnd(lines: readonly string[], bodyStart: number): number {
  let at = bodyStart;
  const isSignature = (): boolean => /^-- ?$/.test(lines[at] ?? "") && /^\d+\.\d+\.\w/.test(lines[at + 1] ?? "");
  while (at < lines.length && !startsMail(lines, at) && !isSignature()) at++;
  return at;
}

/** The patch follows the last diffstat, and the message ends at the `---` before that. */
function layoutByDiffstat(lines: readonly string[], bodyStart: number, end: number): MailLayout | null {
  let layout: MailLayout | null = null;
  let rule: number | null = null;
  for (let at = bodyStart; at < end; at++) {
    if (lines[at] === "---") rule = at;
    if (rule === null || !/^ \d+ files? changed/.test(lines[at] ?? "")) continue;
    const gap = skipWhile(lines, at + 1, (line) => /^ (?:create|delete|rename|copy|rewrite|mode) /.test(line));
    if (lines[gap] === "" && lines[gap + 1]?.startsWith(GIT_HEADER)) layout = { messageEnd: rule, patchStart: gap + 1 };
  }
  return layout;
}

/** Without a diffstat, the patch is the last unbroken run of files. */
function layoutByLastDiff(source: DiffText, bodyStart: number, end: number): MailLayout {
  const { lines } = source;
  const runStarts: number[] = [];
  let runEnd = -1;
  for (let at = bodyStart; at < end; at++) {
    if (!lines[at]?.startsWith(GIT_HEADER)) continue;
    if (at !== runEnd && /^(?:---)?$/.test(lines[at - 1] ?? "")) runStarts.push(at);
    runEnd = endOfFile(source, at);
  }
  const patchStart = runStarts.at(-1) ?? findAnyDiff(lines, bodyStart, end);
  const rule = lines.slice(bodyStart, patchStart).lastIndexOf("---");
  const layout = { messageEnd: rule < 0 ? patchStart : bodyStart + rule, patchStart };
  const quoted = findAnyDiff(lines, bodyStart, patchStart);
  if (quoted === patchStart) return layout;
  return {
    ...layout,
    unread: unfinished("diff-unread", `The diff at line ${quoted + 1} was taken for part of a commit message.`),
  };
}

/** A message may quote part of a diff. If the damage is in the patch itself, reading the patch reports it. */
function endOfFile(source: DiffText, at: number): number {
  try {
    return readGitFile(source, at)?.next ?? -1;
  } catch (error) {
    if (error instanceof Problem) return -1;
    throw error;
  }
}

function findAnyDiff(lines: readonly string[], start: number, end: number): number {
  for (let at = start; at < end; at++) {
    const hasHunk = startsLabels(lines, at) && isHunkHeader(lines[at + 2] ?? "");
    if (hasHunk || /^diff --(?:git|cc) /.test(lines[at] ?? "")) return at;
  }
  return end;
}
