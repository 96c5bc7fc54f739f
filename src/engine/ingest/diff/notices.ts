import { unfinished } from "../../../contract/gaps.ts";
import { startsLabels } from "./hunks.ts";
import { changeOf, type DiffText, type ScannedEntry } from "./patch.ts";
import { NO_FILE, pathOf, readLabel, shown, splitPair, unquote } from "./paths.ts";

type Notice = Omit<ScannedEntry, "next">;
type NoticeReader = (text: string, lines: readonly string[], at: number) => Notice | null;

const SUBMODULE_MODE = "160000";

/** Lines that report a change without hunks, by their opening words. */
const READERS: [opening: string, read: NoticeReader][] = [
  ["Binary files ", readBinaryPair],
  ["Binary file ", readMercurialBinary],
  ["Submodule ", readSubmodule],
  ["Only in ", readOnlyIn],
  ["Index: ", readSubversionIndex],
  ["=== ", readBazaarAction],
  ["Files ", (text) => unshownPair(text, " differ", " and ")],
  ["Symbolic links ", (text) => unshownPair(text, " differ", " and ")],
  ["File ", readTypeClash],
  [
    "Property changes on: ",
    (path) => ({
      unread: unfinished("diff-unread", `The Subversion properties of ${shown(path)} were not read.`, [path]),
    }),
  ],
  [
    "* Unmerged path ",
    (path) => ({
      unread: unfinished("diff-unread", `${shown(path)} has a merge conflict that the diff does not show.`, [path]),
    }),
  ],
];

export function readNotice({ lines }: DiffText, at: number): ScannedEntry | null {
  const line = lines[at] ?? "";
  const reader = READERS.find(([opening]) => line.startsWith(opening));
  const finding = reader?.[1](line.slice(reader[0].length), lines, at);
  return finding ? { ...finding, next: at + 1 } : null;
}

function unshown(path: string): Notice {
  return { unread: unfinished("diff-unread", `${shown(path)} changes, but the diff does not show how.`, [path]) };
}

function readPair(text: string, ending: string, separator: string): [string, string] | null {
  if (!text.endsWith(ending) || !text.includes(separator)) return null;
  const [before, after] = splitPair(text.slice(0, text.length - ending.length), separator);
  return [unquote(readLabel(before).name), unquote(readLabel(after).name)];
}

function unshownPair(text: string, ending: string, separator: string): Notice | null {
  const names = readPair(text, ending, separator);
  return names && unshown(pathOf(...names));
}

function readBinaryPair(text: string): Notice | null {
  const names = readPair(text, " differ", " and ");
  if (!names) return null;
  // debdiff repeats the opening words and names its own temporary copies.
  if (text.startsWith("Binary files ")) return unshown(names[1]);
  const status = names[0] === NO_FILE ? "added" : names[1] === NO_FILE ? "deleted" : "modified";
  return { change: changeOf(pathOf(...names), { status, binary: true }) };
}

function readMercurialBinary(text: string): Notice | null {
  const ending = " has changed";
  return text.endsWith(ending) ? { change: changeOf(text.slice(0, -ending.length), { binary: true }) } : null;
}

function readTypeClash(text: string): Notice | null {
  const end = text.indexOf(" is a ");
  return end > 0 && text.includes(" while file ") ? unshown(text.slice(0, end)) : null;
}

function readOnlyIn(text: string): Notice | null {
  if (!text.includes(": ")) return null;
  const path = text.replace(/\/?: /, "/");
  return {
    unread: unfinished(
      "diff-unread",
      `${shown(path)} exists on one side only, so the diff does not show it; \`diff -ruN\` would.`,
      [path],
    ),
  };
}

/** The forms of --submodule=log and --submodule=diff. */
function readSubmodule(text: string): Notice | null {
  const dirty = text.search(/ contains (?:modified|untracked) content$/);
  if (dirty > 0)
    return {
      unread: unfinished(
        "diff-unread",
        `Submodule ${shown(text.slice(0, dirty))} has changes that are not committed.`,
        [text.slice(0, dirty)],
      ),
    };
  const range = / [0-9a-f]{4,64}\.{2,3}[0-9a-f]{4,64}(?: \(([a-z ]{1,30})\))?:?$/.exec(text);
  if (!range) return null;
  const status = range[1] === "new submodule" ? "added" : range[1] === "submodule deleted" ? "deleted" : "modified";
  const oldMode = status === "added" ? null : SUBMODULE_MODE;
  const newMode = status === "deleted" ? null : SUBMODULE_MODE;
  return { change: changeOf(text.slice(0, range.index), { status, oldMode, newMode }) };
}

function readSubversionIndex(path: string, lines: readonly string[], at: number): Notice | null {
  if (!lines[at + 1]?.startsWith("=====")) return null;
  const body = lines[at + 2] ?? "";
  if (body.startsWith("Cannot display: ")) return { change: changeOf(path, { binary: true }) };
  return body === "" || body.startsWith("Index: ") ? unshown(path) : null;
}

function readBazaarAction(text: string, lines: readonly string[], at: number): Notice | null {
  const action = /^(?:added|removed|renamed|modified) (?:file|symlink) '/.exec(text);
  if (!action || startsLabels(lines, at + 1) || lines[at + 1]?.startsWith("Binary files ")) return null;
  return unshown(text.slice(action[0].length, text.indexOf("'", action[0].length)));
}
