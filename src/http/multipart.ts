import { make, type PartInfo } from "multipasta";
import { Problem } from "../core/problem.ts";
import { concatenated, MAX_TEXT_BYTES, tooLarge } from "./body.ts";

export interface Part {
  name: string;
  filename: string | undefined;
  bytes: Uint8Array;
}

function malformed(): Problem {
  const detail =
    "The multipart body is cut off or does not fit its boundary. With curl, use `-F diff=@-` and let it set Content-Type.";
  return new Problem("malformed_multipart", detail);
}

/** Reads the parts as they arrive, in any order. */
export async function readMultipart(request: Request): Promise<Part[]> {
  const parts: Part[] = [];
  let failure: Problem | undefined;
  let size = 0;
  const collect = ({ name, filename }: PartInfo): ((chunk: Uint8Array | null) => void) => {
    const chunks: Uint8Array[] = [];
    return (chunk) => {
      size += chunk?.length ?? 0;
      if (size > MAX_TEXT_BYTES) failure ??= tooLarge();
      else if (chunk) chunks.push(chunk);
      else parts.push({ name, filename, bytes: concatenated(chunks) });
    };
  };
  const parser = make({
    headers: { "content-type": request.headers.get("content-type") ?? "" },
    isFile: () => true,
    onFile: collect,
    onField: () => {},
    onDone: () => {},
    onError: () => {
      failure ??= malformed();
    },
  });
  for await (const chunk of request.body ?? []) {
    parser.write(chunk);
    if (failure) throw failure;
  }
  parser.end();
  if (failure) throw failure;
  return parts;
}
