import type { JSX } from "preact";
import { ServiceError } from "../../client/client.ts";
import { Failure, ViewHeading } from "../ui/text.tsx";
import { type CredentialProps, SecretField } from "./secret-field.tsx";

/** A stored review that could not be shown. */
export function Unopened({
  failure,
  hasKeys,
  onRetry,
  ...access
}: CredentialProps & { failure: unknown; hasKeys: boolean; onRetry(): void }): JSX.Element {
  const needsKey = failure instanceof ServiceError && /^(missing|wrong)_api_key$/.test(failure.code);
  // To another team's key, a review does not exist.
  const asksForKey = needsKey || (hasKeys && failure instanceof ServiceError && failure.code === "review_not_found");
  return (
    <form
      class="narrow stack"
      onSubmit={(event) => {
        event.preventDefault();
        onRetry();
      }}
    >
      <ViewHeading text={needsKey ? "This review needs a key" : "There is no report to show"} />
      <Failure title="The review could not be opened" failure={failure} />
      {asksForKey && <SecretField {...access} name="apiKey" hint="Any key of the team that asked for the review." />}
      <div>
        <button type="submit" class="button primary">
          {asksForKey ? "Open review" : "Try again"}
        </button>
      </div>
    </form>
  );
}
