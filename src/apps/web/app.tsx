import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Health } from "../../contract/answers.ts";
import { clientWith, useCredentials } from "./credentials.ts";
import { Recent } from "./history/recent.tsx";
import { Repository } from "./history/repository.tsx";
import { EMPTY_DRAFT } from "./input/draft.ts";
import { ReviewForm } from "./input/review-form.tsx";
import { Unopened } from "./input/unopened.tsx";
import { Result } from "./result/result.tsx";
import { Running } from "./running/running.tsx";
import { Icon } from "./ui/icon.tsx";
import { Failure } from "./ui/text.tsx";
import { useReview } from "./use-review.ts";

function TopBar({ health, onNew }: { health: Health | null; onNew: (() => void) | null }): JSX.Element {
  return (
    <header class="top-bar">
      <a class="brand" href="/">
        <img src="/web/icon.svg" alt="" width="22" height="22" />
        deep-review
      </a>
      {health && (
        <span class={`model-state ${health.model.configured ? "tone-good" : "tone-plain"}`}>
          <span class="dot" />
          <span class="clip">{health.model.configured ? `Model: ${health.model.name}` : "No model configured"}</span>
        </span>
      )}
      {onNew && (
        <button type="button" class="button" onClick={onNew}>
          <Icon name="plus" />
          New review
        </button>
      )}
    </header>
  );
}

export function App(): JSX.Element {
  const [credentials, onCredentials] = useCredentials();
  const client = useMemo(() => clientWith(credentials), [credentials]);
  const { view, start, open, leave, replaceReport } = useReview(client);
  const [draft, onDraft] = useState(EMPTY_DRAFT);
  const [health, setHealth] = useState<Health | null>(null);
  const [healthFailure, setHealthFailure] = useState<unknown>(null);
  useEffect(() => void clientWith().health().then(setHealth, setHealthFailure), []);

  const access = { credentials, onCredentials };
  const hasKeys = health?.access === "keys";
  // The last change's repository must not be sent with the next one's diff.
  const startAfresh = (): void => {
    onDraft({ ...EMPTY_DRAFT, source: draft.source, depth: draft.depth });
    leave();
  };
  return (
    <>
      <TopBar health={health} onNew={["done", "unopened", "repository"].includes(view.kind) ? startAfresh : null} />
      <main>
        {view.kind === "form" && (
          <ReviewForm
            {...access}
            health={health}
            draft={draft}
            onDraft={onDraft}
            onStart={start}
            recent={<Recent client={client} />}
          >
            {view.wasCancelled && (
              <p class="notice" role="status">
                The review was cancelled. Your input is still here.
              </p>
            )}
            {view.failure ? (
              <Failure title="The review failed" failure={view.failure} />
            ) : (
              <Failure title="The service did not answer" failure={healthFailure} />
            )}
          </ReviewForm>
        )}
        {view.kind === "opening" && (
          <p class="empty" role="status">
            Opening the review…
          </p>
        )}
        {view.kind === "unopened" && <Unopened {...access} hasKeys={hasKeys} failure={view.failure} onRetry={open} />}
        {view.kind === "repository" && <Repository {...access} repo={view.repo} client={client} hasKeys={hasKeys} />}
        {view.kind === "running" && <Running progress={view.progress} isOwn={view.isOwn} onLeave={leave} />}
        {view.kind === "done" && (
          <Result
            {...access}
            key={view.review.report.id}
            review={view.review}
            input={view.input}
            client={client}
            onReport={replaceReport}
          />
        )}
      </main>
    </>
  );
}
