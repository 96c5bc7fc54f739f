/** The one place where the command writes to a repository. A report may come from a server, so its paths are not trusted. */
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, sep } from "node:path";
import { refusal } from "../failure.ts";

/** Also as Windows and macOS would read the name. */
const GIT_FOLDER = /^(\.git[. ]*|git~\d)(:.*)?$/i;

export class WorkingFile {
  readonly bytes: Buffer;
  readonly #place: string;

  /** `root` must be a real path. */
  constructor(root: string, path: string) {
    const names = path.split("/");
    if (names.some((name) => ["", ".", ".."].includes(name) || name.includes(sep) || GIT_FOLDER.test(name)))
      throw refusal("it is not a path inside the working tree");
    this.#place = join(root, ...names);
    const statsOf = (count: number): fs.Stats | undefined =>
      fs.lstatSync(join(root, ...names.slice(0, count)), { throwIfNoEntry: false });
    if (names.some((_, at) => statsOf(at + 1)?.isSymbolicLink())) throw refusal("it is a link, or lies behind one");
    if (!statsOf(names.length)?.isFile()) throw refusal("the working tree has no such file");
    this.bytes = fs.readFileSync(this.#place);
  }

  /** The new content takes the file's place in one step, so a full disk or a crash leaves the old. */
  replaceWith(bytes: Buffer): void {
    const { mode, uid, gid } = fs.statSync(this.#place);
    if ((mode & 0o222) === 0) throw refusal("it is read-only");
    fs.accessSync(this.#place, fs.constants.W_OK);
    const draft = join(dirname(this.#place), `.deep-review-${randomUUID()}`);
    try {
      fs.writeFileSync(draft, bytes, { flag: "wx", mode: 0o600, flush: true });
      const made = fs.statSync(draft);
      if (made.uid !== uid || made.gid !== gid) fs.chownSync(draft, uid, gid);
      fs.chmodSync(draft, mode);
      if (!fs.readFileSync(this.#place).equals(this.bytes)) throw refusal("it was saved while it was being fixed");
      fs.renameSync(draft, this.#place);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }
}
