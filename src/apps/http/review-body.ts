/** The forms that the body of `POST /v1/reviews` takes: a bare diff, JSON, a form, or multipart with an archive. */
import { CONTENT_FIELDS, type RequestBody } from "../../service/request.ts";
import { readOptions } from "../../service/request-options.ts";
import { type Fields, jsonObject } from "../../shared/fields.ts";
import { decodeText } from "../../shared/text.ts";
import { readBytes } from "./body.ts";
import { type FormPart, readMultipart } from "./multipart.ts";

export async function readReviewBody(request: Request): Promise<RequestBody> {
  const query = [...new URL(request.url).searchParams];
  // A mistyped option is refused before a large upload is read.
  readOptions(query, CONTENT_FIELDS);
  const { fields, archive } = await readBody(request);
  return { fields: [...query, ...fields], archive };
}

async function readBody(request: Request): Promise<RequestBody> {
  const type = request.headers.get("content-type")?.toLowerCase() ?? "";
  if (type.startsWith("multipart/form-data")) {
    const { parts, archive } = await readMultipart(request);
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
    fields: saysJson || looksLikeJson ? Object.entries(jsonObject(decodeText(bytes), "The body")) : [["diff", bytes]],
    archive: null,
  };
}

/** `files` is one JSON part, or a part for each file with its path as the file name. */
function fieldsOfParts(parts: readonly FormPart[]): Fields {
  const fields: Array<[string, unknown]> = [];
  const files: Array<[string, unknown]> = [];
  for (const { name, filename, bytes } of parts) {
    if (name !== "files") fields.push([name, name === "diff" ? bytes : decodeText(bytes)]);
    else if (filename && !/^(-|blob|files\.json)$/.test(filename)) files.push([filename, bytes]);
    else for (const entry of Object.entries(jsonObject(decodeText(bytes), "`files`"))) files.push(entry);
  }
  return parts.some(({ name }) => name === "files") ? [...fields, ["files", Object.fromEntries(files)]] : fields;
}
