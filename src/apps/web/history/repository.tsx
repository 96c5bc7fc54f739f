/** One repository: what became of its findings, what was learnt from that, and its reviews. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Feedback, Lesson } from "../../../contract/history.ts";
import { code } from "../../../shared/wording.ts";
import type { Client } from "../../client/client.ts";
import { type CredentialProps, SecretField } from "../input/secret-field.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Panel } from "../ui/panel.tsx";
import { Table } from "../ui/table.tsx";
import { Failure, Prose, ViewHeading } from "../ui/text.tsx";
import { Recent } from "./recent.tsx";

function LessonRow({ lesson, onForget }: { lesson: Lesson; onForget(): void }): JSX.Element {
  const { rule, role, folder, dismissals, examples, config } = lesson;
  const where = folder && ` under ${code(`${folder}/`)}`;
  return (
    <li class="lesson">
      <p>
        <Prose
          text={`${code(rule)} no longer leads in ${role} files${where}. It was dismissed ${dismissals} times, last with:`}
        />{" "}
        <q>{examples.at(-1)?.rationale}</q>
      </p>
      {config && (
        <p class="hint">
          To make it permanent, add <code>{config}</code> to <code>.deep-review.json</code>.
        </p>
      )}
      <div class="aside">
        {config && <CopyButton icon="copy" label="Copy the line" text={config} />}
        <button type="button" class="button" onClick={onForget}>
          Forget
        </button>
      </div>
    </li>
  );
}

export function Repository({
  repo,
  client,
  hasKeys,
  ...access
}: CredentialProps & { repo: string; client: Client; hasKeys: boolean }): JSX.Element {
  const [feedback, setFeedback] = useState<Feedback | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  const [hadNoKey] = useState(access.credentials.apiKey === "");
  const [forgotten, setForgotten] = useState(0);
  useEffect(() => {
    const stop = new AbortController();
    client.feedback(repo, { signal: stop.signal }).then(
      (answer) => [setFeedback(answer), setFailure(null)],
      (error) => stop.signal.aborted || setFailure(error),
    );
    return () => stop.abort();
  }, [client, repo, forgotten]);
  const forget = ({ id }: Lesson): Promise<void> =>
    client.forget(repo, id).then(() => setForgotten(forgotten + 1), setFailure);
  return (
    <div class="narrow stack">
      <div class="intro">
        <ViewHeading text={repo} />
        <p>What became of the findings here. A rule that is mostly dismissed is not worth reading.</p>
      </div>
      <Failure title="That did not work" failure={failure} />
      {hasKeys && (hadNoKey || Boolean(failure)) && (
        <SecretField {...access} name="apiKey" hint="Any key of your team." />
      )}
      {feedback && (
        <Panel title="By rule">
          {feedback.rules.length === 0 ? (
            <p class="empty">No finding has been fixed or dismissed yet.</p>
          ) : (
            <Table
              rows={feedback.rules}
              columns={{
                Rule: ({ rule }) => <code>{rule}</code>,
                Fixed: ({ fixed }) => fixed,
                Dismissed: ({ dismissed }) => dismissed,
                Accepted: ({ accepted }) => accepted,
              }}
            />
          )}
        </Panel>
      )}
      {feedback && (
        <Panel title="Lessons" count={feedback.lessons.length}>
          {feedback.lessons.length === 0 && (
            <p class="empty">None. Three dismissals of one kind of finding make one.</p>
          )}
          <ul class="rows">
            {feedback.lessons.map((lesson) => (
              <LessonRow key={lesson.id} lesson={lesson} onForget={() => forget(lesson)} />
            ))}
          </ul>
        </Panel>
      )}
      <Recent client={client} repo={repo} />
    </div>
  );
}
