/** Reviews by repository and change, the newest first. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ListedReview, ReviewList } from "../../../contract/history.ts";
import { groupBy } from "../../../shared/collections.ts";
import { plural } from "../../../shared/wording.ts";
import { type Client, ServiceError } from "../../client/client.ts";
import { Panel } from "../ui/panel.tsx";
import { Badge, Failure, Time } from "../ui/text.tsx";

/** So that a key is not tried at each of its letters. */
const TYPING_MS = 250;

function Row({ review, name }: { review: ListedReview; name: string }): JSX.Element {
  const { id, gate, complete, findings, timestamp } = review;
  return (
    <a class="review-row" href={`/reviews/${id}`}>
      <Badge tone={gate === "open" ? "good" : "bad"}>Gate {gate}</Badge>
      <span class="clip">{name}</span>
      <span class="hint">
        {plural(findings, "finding")}
        {!complete && ", incomplete"} · <Time at={timestamp} />
      </span>
    </a>
  );
}

function Change({ reviews: [newest, ...earlier] }: { reviews: ListedReview[] }): JSX.Element | null {
  if (!newest) return null;
  const { target, change_id: change } = newest;
  const name =
    change && /^(diff|files)$/.test(target) ? change : ({ diff: "A diff", files: "Whole files" }[target] ?? target);
  return (
    <li>
      <Row review={newest} name={name} />
      {earlier.length > 0 && (
        <details>
          <summary class="hint">{plural(earlier.length, "earlier review")}</summary>
          {earlier.map((review) => (
            <Row key={review.id} review={review} name={`↳ ${review.id.slice(0, 8)}`} />
          ))}
        </details>
      )}
    </li>
  );
}

/** Without `repo` it is an extra of the form, and shows nothing to someone who may not see it. */
export function Recent({ client, repo }: { client: Client; repo?: string }): JSX.Element | null {
  const [list, setList] = useState<ReviewList | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  useEffect(() => {
    const stop = new AbortController();
    const load = (): Promise<unknown> =>
      client.list({ repo }, { signal: stop.signal }).then(
        (answer) => [setList(answer), setFailure(null)],
        (error) => stop.signal.aborted || [setList(null), setFailure(error)],
      );
    const timer = setTimeout(load, list || failure ? TYPING_MS : 0);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [client, repo]);
  const loadMore = ({ reviews, next }: ReviewList): Promise<void> =>
    client
      .list({ repo, cursor: next ?? undefined })
      .then((more) => setList({ ...more, reviews: [...reviews, ...more.reviews] }), setFailure);

  const isRefused = failure instanceof ServiceError && [401, 403, 501].includes(failure.status);
  const groups = [...groupBy(list?.reviews ?? [], (review) => review.repo ?? "")];
  return (
    <>
      {!repo && groups.length > 0 && <h2 class="section-title">Recent reviews</h2>}
      {groups.map(([name, own]) => (
        <Panel
          key={name}
          title={repo ? "Reviews" : name || "No repository named"}
          aside={!repo && name && <a href={`/?repo=${encodeURIComponent(name)}`}>History and lessons</a>}
        >
          <ul class="rows reviews">
            {[...groupBy(own, ({ change_id, id }) => change_id ?? id)].map(([change, reviews]) => (
              <Change key={change} reviews={reviews} />
            ))}
          </ul>
        </Panel>
      ))}
      {list?.next && (
        <button type="button" class="button" onClick={() => loadMore(list)}>
          Older reviews
        </button>
      )}
      {!isRefused && <Failure title="The reviews could not be listed" failure={failure} />}
    </>
  );
}
