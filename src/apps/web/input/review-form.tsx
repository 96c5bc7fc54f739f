import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Health } from "../../../contract/answers.ts";
import { DEPTHS, HOSTS } from "../../../contract/vocabulary.ts";
import { meansGitLab } from "../../../shared/repo-name.ts";
import type { ReviewInput } from "../../client/client.ts";
import { Select } from "../ui/select.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { Failure, ViewHeading } from "../ui/text.tsx";
import { DiffSource, type DraftProps } from "./diff-source.tsx";
import { inputOf, refusalOfDrop, SOURCES, withDropped, withSample } from "./draft.ts";
import { type CredentialProps, SecretField } from "./secret-field.tsx";

/** Takes files dropped anywhere in the window, where a near miss would leave the page. True while some are held over it. */
function useDrop(onFiles: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const listen = (name: "dragover" | "dragleave" | "drop"): void =>
      addEventListener(
        name,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          setOver(name === "dragover");
          if (name === "drop") onFiles([...event.dataTransfer.files]);
        },
        { signal: listening.signal },
      );
    for (const name of ["dragover", "dragleave", "drop"] as const) listen(name);
    return () => listening.abort();
  }, [onFiles]);
  return isOver;
}

function Tips({ health }: { health: Health | null }): JSX.Element {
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
            ? "Specialists also read the change with a model, and a verifier tries to refute each claim."
            : "This server has no model, so it finds known kinds of fault, and does not judge logic or design."}
        </dd>
      )}
    </dl>
  );
}

const FOCUSES: ReadonlyArray<NonNullable<ReviewInput["focus"]>> = ["security", "architecture", "complexity"];

interface Props extends CredentialProps, DraftProps {
  health: Health | null;
  onStart(input: ReviewInput): void;
  /** What became of the last try. */
  children: ComponentChildren;
  recent: ComponentChildren;
}

function PullRequestSource({
  draft,
  onDraft,
  health,
  ...access
}: CredentialProps & DraftProps & { health: Health | null }): JSX.Element {
  const host = meansGitLab(draft.pr) ? "gitlab" : "github";
  const hasToken = (health?.[host]?.credentials ?? "none") !== "none";
  return (
    <div class="pull-source stack">
      <label class="field">
        Pull request
        <input
          type="text"
          required
          spellcheck={false}
          autocapitalize="off"
          placeholder="owner/repo#12, group/project!12, or its URL"
          value={draft.pr}
          onInput={({ currentTarget }) => onDraft({ ...draft, pr: currentTarget.value })}
        />
      </label>
      <SecretField
        {...access}
        name={`${host}Token`}
        hint={hasToken ? "Optional: the server has its own." : "Needed for a private repository."}
      />
      <p class="hint">{`The diff, the repository and the discussion are read from ${HOSTS[host].title}. Nothing is posted until you publish.`}</p>
    </div>
  );
}

export function ReviewForm({ health, draft, onDraft, onStart, children, recent, ...access }: Props): JSX.Element {
  const [dropRefusal, setDropRefusal] = useState<string | null>(null);
  const isDropping = useDrop((files) => {
    const refusal = refusalOfDrop(files);
    setDropRefusal(refusal);
    if (!refusal) onDraft(files.reduce(withDropped, draft));
  });

  function trySample(): void {
    // What the user has typed is not given up for the sample.
    const sample = withSample(draft);
    if (!draft.text && !draft.diffFile && !draft.archive) onDraft(sample);
    onStart(inputOf(sample));
  }

  return (
    <form
      class="narrow stack"
      onSubmit={(event) => {
        event.preventDefault();
        onStart(inputOf(draft));
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
      }}
    >
      <div class="intro">
        <ViewHeading text="Review a change" />
        <p>Each finding on its line, with its evidence. Anything that was not looked at is named.</p>
      </div>
      {children}
      <Failure title="Nothing was taken" failure={dropRefusal} />
      {health?.access === "closed" && (
        <p class="notice tone-warn">
          This server takes no reviews until its operator sets <code>API_KEYS</code>, or{" "}
          <code>ALLOW_ANONYMOUS=true</code>.
        </p>
      )}
      {health?.access === "keys" && <SecretField {...access} name="apiKey" hint="This server asks for one." />}
      <div class={isDropping ? "composer dropping" : "composer"}>
        <Tabs
          label="What to review"
          names={SOURCES}
          current={draft.source}
          onChange={(source) => onDraft({ ...draft, source })}
        >
          {draft.source === "Diff" ? (
            <DiffSource draft={draft} onDraft={onDraft} />
          ) : (
            <PullRequestSource {...access} draft={draft} onDraft={onDraft} health={health} />
          )}
        </Tabs>
        <div class="composer-foot">
          <Select
            label="Focus"
            none="Everything"
            choices={FOCUSES}
            value={draft.focus}
            onChange={(focus) => onDraft({ ...draft, focus })}
          />
          {health?.model.configured && (
            <Select
              label="Depth"
              choices={DEPTHS}
              value={draft.depth}
              onChange={(depth) => onDraft({ ...draft, depth })}
            />
          )}
          <div class="aside">
            <button type="button" class="button" onClick={trySample}>
              Try the sample
            </button>
            <button type="submit" class="button primary" aria-keyshortcuts="Control+Enter Meta+Enter">
              Review
            </button>
          </div>
        </div>
      </div>
      {recent}
      <Tips health={health} />
    </form>
  );
}
