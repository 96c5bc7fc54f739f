/** The forms that the body of `POST /v1/reviews` takes: a bare diff, JSON, a form, or multipart with an archive. */

import { tooLarge } from "../../engine/ingest/limits.ts";
import type { RequestBody } from "../../service/request.ts";
import { type Fields, jsonObject } from "../../shared/fields.ts";
import { decodeText } from "../../shared/text.ts";
import { readBytes } from "./body.ts";
import { type Complete, type FormPart, readMultipart } from "./multipart.ts";

export async function readReviewBody(request: Request, roomBytes: number, complete: Complete): Promise<RequestBody> {
  const query = [...new URL(request.url).searchParams];
  const { fields, archive } = await readBody(request, roomBytes, complete);
  return { fields: [...query, ...fields], archive };
}

/** Its bytes, its text and its values are held at once, and one wide character doubles the last two. */
function fieldsOfJson(bytes: Uint8Array, roomBytes: number): Fields {
  if (5 * bytes.length > roomBytes && bytes.some((byte) => byte > 127))
    throw tooLarge("does not fit in the server's memory as JSON, though it may as a bare diff or a multipart form");
  return Object.entries(jsonObject(decodeText(bytes), "The body"));
}

async function readBody(request: Request, roomBytes: number, complete: Complete): Promise<RequestBody> {
  const type = request.headers.get("content-type")?.toLowerCase() ?? "";
  if (type.startsWith("multipart/form-data")) {
    const { parts, archive } = await readMultipart(request, complete);
    return { fields: fieldsOfParts(parts), archive };
  }
  const bytes = await readBytes(request);
  const saysJson = /^application\/([\w.-]+\+)?json\b/.test(type);
  // `curl -d '{…}'` labels JSON as a form. No diff starts like this.
  const looksLikeJson = /^\s*\{\s*"/.test(decodeText(bytes.subarray(0, 64)));
  // And `curl -d pr=…` really is a form.
  if (/^(pr|repo)=/.test(decodeText(bytes.subarray(0, 5))))
    return { fields: [...new URLSearchParams(decodeText(bytes).trim())], archive: null };
  return {
    fields: saysJson || looksLikeJson ? fieldsOfJson(bytes, roomBytes) : [["diff", bytes]],
    archive: null,
  };
}

/** `files` is one JSON part, or a part for each file with its path as the file name. */
function fieldsOfParts(parts: readonly FormPart[]): Fields {
  const fields: Array<[string, unknown]> = [];
  const files: Array<[string, unknown]> = [];
  const paths = parts.flatMap(({ name, bytes }) => (name === "paths" ? [decodeText(bytes)] : []));
  if (paths.length > 0) fields.push(["paths", paths]);
  for (const { name, filename, bytes } of parts.filter((one) => one.name !== "paths")) {
    if (name === "configs") fields.push([name, jsonObject(decodeText(bytes), "`configs`")]);
    else if (name !== "files") fields.push([name, name === "diff" || name === "history" ? bytes : decodeText(bytes)]);
    else if (filename && !/^(-|blob|files\.json)$/.test(filename)) files.push([filename, bytes]);
    else for (const entry of Object.entries(jsonObject(decodeText(bytes), "`files`"))) files.push(entry);
  }
  return parts.some(({ name }) => name === "files") ? [...fields, ["files", Object.fromEntries(files)]] : fields;
}
