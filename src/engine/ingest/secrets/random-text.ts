/** Text that only its looks give away. It is masked and never reported: most of it is an id or a hash. */
import { MASK, type Secret, toMask } from "./secret.ts";
import { isNoise, isPasswordLike, isRandom } from "./values.ts";

const RUN = /(?<![\w+/-])[\w+/-]{16,}={0,2}/g;
const HEX = /^[\da-f-]{32,}$/i;
const COMMIT_LENGTH = 40;
const CHECKSUM = /^sha\d+-/;
/** The commands of an SVG path. */
const DRAWING = /^(?=.*[hlmqstvzHLMQSTVZ])[-\dachlmqstvzACHLMQSTVZ]+$/;
const FOLDER = /(?:^|\/)[a-z][a-z_-]{2,}\/|\/[a-z]{4,}$/;
const FILE_OR_CALL = /^(?:\(|\.[a-z]{1,12}\b)/;

function masked(run: string, at: number, text: string): string {
  const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at + run.length, at + run.length + 7)];
  if (FILE_OR_CALL.test(after) || CHECKSUM.test(run) || DRAWING.test(run)) return run;
  const isQuoted = /["']$/.test(before) && /^\\?["']/.test(after);
  if (HEX.test(run)) {
    const isValue = isQuoted || (/(?:=|: )$/.test(before) && run.length !== COMMIT_LENGTH);
    return isValue && isRandom(run) ? MASK : run;
  }
  if (FOLDER.test(run) && !run.includes("+"))
    return run.replace(/[^/]{20,}/g, (part) => (isNoise(part) && !HEX.test(part) ? MASK : part));
  const isWords =
    /^(?:[a-z\d]{1,10}[-_]){2}[a-z\d_-]*$|^(?:[A-Z\d]{1,10}_){2}[A-Z\d_]*$/.test(run.slice(0, 200)) &&
    !/[^-_]{16}/.test(run);
  return !isWords && (isNoise(run) || (isQuoted && /\d/.test(run) && isRandom(run.slice(0, 200)))) ? MASK : run;
}

export function withoutRandomText(text: string): string {
  return text.replace(RUN, masked);
}

const MAX_LINE = 4000;
const NEARBY_LINES = 2;
const QUOTED = /(?<=["'`])[^\s"'`]{6,512}(?=["'`])/g;
const BARE = /[^\s"'`,;:=|<>(){}[\]]{6,512}/g;
const AWS_SECRET = /(?<![\w+/])[A-Za-z0-9+/]{40}(?![\w+/])/g;

/** Credentials come in sets, and only one of a set may have a shape that is known. */
export function neighboursOf(found: readonly Secret[], lines: readonly string[], isCode: boolean): Secret[] {
  const matchesAt = (index: number, pattern: RegExp): string[] => lines[index]?.slice(0, MAX_LINE).match(pattern) ?? [];
  const onTheLine = [...new Set(found.map(({ index }) => index))].flatMap((index) =>
    matchesAt(index, isCode ? QUOTED : BARE)
      .filter(
        (value) =>
          isPasswordLike(value) && (isRandom(value) || !/^[\w.-]+$/.test(value) || /^[A-Za-z]+\d{2,}$/.test(value)),
      )
      .map((value) => toMask(index, value)),
  );
  const pairs = new Set(found.flatMap(({ index, kind }) => (kind === "an AWS access key" ? [index] : [])));
  const halves = [...pairs]
    .flatMap((index) => Array.from({ length: 2 * NEARBY_LINES + 1 }, (_, step) => index - NEARBY_LINES + step))
    .flatMap((index) => matchesAt(index, AWS_SECRET).map((value) => toMask(index, value)));
  return [...onTheLine, ...halves];
}
