import { nextId } from "../github/accounts.ts";
import { pageOf } from "../github/http.ts";
import { found, Refused } from "./refused.ts";

const STATES = ["pending", "running", "success", "failed", "canceled", "skipped"];

/** An unfinished job of the same name and user is moved on. After a finished one, a new job replaces it. */
function postStatus({ project, body, viewer }, sha) {
  const { state, name = "default", ref, pipeline_id: id, description, target_url: link } = body;
  found(project.git.resolve(sha), "Commit");
  if (!STATES.includes(state)) throw new Refused(400, "state does not have a valid value");
  if ([ref, description, link].some((text) => text?.length > 255)) throw new Refused(400, { base: ["is too long"] });
  const match = project.pipelines.findLast(
    (one) => one.sha === sha && one.ref === (ref ?? one.ref) && one.id === (id ?? one.id),
  );
  if (id) found(match, "Pipeline for pipeline_id, sha and ref");
  const { jobs } = match ?? project.addPipeline({ sha, ref: found(ref, "References for Commit") });
  const author = viewer.user;
  const open = jobs.find((job) => job.name === name && job.author === author && /pending|running/.test(job.status));
  if (open && (state === "pending" || state === open.status))
    throw new Refused(400, `Cannot transition status via :enqueue from :${open.status}`);
  const job = Object.assign(open ?? { id: nextId(), name, author }, { status: state, description, target_url: link });
  for (const other of jobs) other.retried ||= other !== job && other.name === name;
  if (!open) jobs.push(job);
  return { body: job };
}

function statuses({ project, query, url }, sha) {
  const pipelines = project.pipelines.filter(
    (one) => one.sha === sha && one.id === Number(query.pipeline_id ?? one.id),
  );
  const jobs = pipelines.flatMap((one) => one.jobs);
  return pageOf(
    url,
    jobs.filter(({ name, retried }) => name === (query.name ?? name) && (query.all === "true" || !retried)),
    20,
  );
}

export const STATUS_ROUTES = [
  ["POST /statuses/(\\w+)", "developer", postStatus],
  ["GET /repository/commits/(\\w+)/statuses", "none", statuses],
];
