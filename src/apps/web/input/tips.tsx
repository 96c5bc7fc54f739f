import type { JSX } from "preact";
import type { Health } from "../../../contract/answers.ts";

export function Tips({ health }: { health: Health | null }): JSX.Element {
  const key = health?.access === "keys" ? " -H 'Authorization: Bearer <key>'" : "";
  return (
    <dl class="tips">
      <dt>With the repository</dt>
      <dd>
        It also finds callers left behind, and the tests that reach the change.
        <code>git ls-files -z | tar --null -T - -czf repo.tgz</code>
      </dd>
      <dt>From a terminal</dt>
      <dd>
        The same review, as Markdown.
        <code>{`git diff main... | curl${key} --data-binary @- ${location.origin}/v1/reviews`}</code>
      </dd>
      {health && <dt>{health.model.configured ? "Rules and a model" : "Rules only"}</dt>}
      {health && (
        <dd>
          {health.model.configured
            ? "Eight specialists also read the change with a model, and a verifier tries to refute each claim."
            : "This server has no model, so it finds known kinds of fault, and does not judge logic or design."}
        </dd>
      )}
    </dl>
  );
}
