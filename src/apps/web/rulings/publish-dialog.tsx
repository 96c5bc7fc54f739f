/** Shows what would be posted on the pull request, and posts it when asked. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Publication } from "../../../contract/answers.ts";
import type { PullRequestReport } from "../../../contract/pull-request.ts";
import { HOSTS } from "../../../contract/vocabulary.ts";
import { plural } from "../../../shared/wording.ts";
import type { Client } from "../../client/client.ts";
import { type CredentialProps, SecretField } from "../input/secret-field.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Badge, Failure, forThePage, Prose, WebLink } from "../ui/text.tsx";

/** So that a token is not tried at each of its letters. */
const TYPING_MS = 400;

const withoutMarker = (body: string): string => body.replace(/^<!--.*-->\n/, "");

function Outcome({ publication }: { publication: Publication }): JSX.Element {
  const { dry_run: isDry, posted, url, payload, commit_status: status, resolved_threads: threads, notes } = publication;
  return (
    <>
      {!isDry && (
        <p class="notice tone-good" role="status">
          <strong>{posted ? "It is posted." : "There was nothing new to post."}</strong>{" "}
          {url && <WebLink url={url}>Open it</WebLink>}
        </p>
      )}
      {status && (
        <p>
          {isDry ? "The commit status will be" : "The commit status is"}{" "}
          <Badge tone={status.state === "success" ? "good" : "bad"}>{status.state}</Badge> {status.description}
        </p>
      )}
      {threads.length > 0 && (
        <p>{`${plural(threads.length, "thread")} on fixed findings ${isDry ? "will be resolved" : "resolved"}.`}</p>
      )}
      {notes.map((note) => (
        <p key={note} class="hint">
          <Prose text={forThePage(note)} />
        </p>
      ))}
      {isDry &&
        payload &&
        [
          { name: "The review", body: payload.body },
          ...payload.comments.map(({ path, line, body }) => ({ name: `${path}:${line}`, body })),
        ].map(({ name, body }, at) => (
          <details key={at} class="preview" open={at === 0}>
            <summary>{name}</summary>
            <pre>{withoutMarker(body)}</pre>
          </details>
        ))}
    </>
  );
}

interface Props extends CredentialProps {
  id: string;
  pull: PullRequestReport;
  client: Client;
  onPublished(): void;
  onClose(): void;
}

export function PublishDialog({ id, pull, client, onPublished, onClose, ...access }: Props): JSX.Element {
  const host = pull.host ?? "github";
  const [publication, setPublication] = useState<Publication | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  const [isSending, setSending] = useState(false);
  const [asksForToken, setAsksForToken] = useState(false);
  const fail = (error: unknown): void => {
    setFailure(error);
    setAsksForToken(true);
  };
  useEffect(() => {
    let isCurrent = true;
    setPublication(null);
    const preview = (): Promise<unknown> =>
      client.publish(id).then(
        (answer) => isCurrent && [setPublication(answer), setFailure(null)],
        (error) => isCurrent && fail(error),
      );
    const timer = setTimeout(preview, asksForToken ? TYPING_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [client]);

  async function post(): Promise<void> {
    setSending(true);
    setFailure(null);
    await client.publish(id, { confirm: true }).then((answer) => [setPublication(answer), onPublished()], fail);
    setSending(false);
  }

  const stage = isSending ? "sending" : !publication ? "waiting" : publication.dry_run ? "asking" : "over";
  return (
    <Dialog action={`Post to ${HOSTS[host].title}`} stage={stage} isWide onSubmit={post} onClose={onClose}>
      <div>
        <h2>{`Publish to ${pull.repo}${HOSTS[host].mark}${pull.number}`}</h2>
        {stage !== "over" && <p class="hint">This is a preview. Nothing is posted until you say so.</p>}
      </div>
      <Failure title="It could not be published" failure={failure} />
      {asksForToken && stage !== "over" && (
        <SecretField {...access} name={`${host}Token`} hint="One that may write to the repository." />
      )}
      {publication ? <Outcome publication={publication} /> : !failure && <p role="status">Making the preview…</p>}
    </Dialog>
  );
}
