import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { makeRepository } from "./git.ts";
import { review } from "./service.ts";

/** A real commit on top of `before`: its diff as git writes it, and all files of the new side. */
export function change(before, edits) {
  const repository = makeRepository(before);
  repository.commit(edits);
  const files = Object.fromEntries(Object.entries({ ...before, ...edits }).filter(([, text]) => text !== null));
  return { diff: repository.git("diff", "-M", "HEAD~1", "HEAD"), files };
}

export const reviewChange = (before, edits, query) => review(change(before, edits), query);

export async function tarGz(files, folder = "") {
  const entries = Object.entries(files).map(([path, text]) => ({
    header: { name: folder + path, size: Buffer.byteLength(text) },
    body: text,
  }));
  return gzipSync(await packTar(entries));
}

export function upload(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, new Blob([value]), name);
  return form;
}

export const findingsOf = (report, rule) => report.findings.filter((finding) => finding.rule === rule);
