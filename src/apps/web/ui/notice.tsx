import type { JSX } from "preact";
import { ServiceError } from "../../client/client.ts";
import { Prose } from "./text.tsx";

/** The service words these for callers who set headers. */
const FOR_THE_PAGE: Record<string, string> = { missing_api_key: "This server needs an API key. Enter yours below." };

export function Failure({ title, failure }: { title: string; failure: unknown }): JSX.Element | null {
  if (!failure) return null;
  const code = failure instanceof ServiceError ? failure.code : "";
  const detail = failure instanceof Error ? failure.message : String(failure);
  return (
    <div class="notice tone-bad" role="alert">
      <strong>{title}</strong>
      <p>
        <Prose text={FOR_THE_PAGE[code] ?? detail} />
      </p>
    </div>
  );
}
