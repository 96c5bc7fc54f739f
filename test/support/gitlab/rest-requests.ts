import { pageOf } from "../github/http.ts";
import { typeOf } from "./merge-request.ts";
import { checkBody, checkPosition } from "./notes.ts";
import { found, Refused } from "./refused.ts";

export function summaryOf(request) {
  return {
    iid: request.number,
    project_id: request.project.id,
    source_project_id: request.sourceId,
    references: { full: request.ref },
    web_url: request.url,
    title: request.title,
    description: request.body,
    state: request.state,
    draft: request.draft,
    author: request.author,
    source_branch: request.branch,
    target_branch: "main",
    sha: request.headSha,
  };
}

function details({ request, project, query }) {
  const { git, limits } = project;
  const count = request.diffs.length;
  const { jobs, ...pipeline } = request.pipeline ?? {};
  const tip = project.tipOf();
  const body = {
    ...summaryOf(request),
    diff_refs: request.refs,
    changes_count: count > limits.files ? `${limits.files}+` : String(count),
    has_conflicts: tip !== request.refs.base_sha && git.mergedTree(tip, request.headSha) === null,
    first_contribution: false,
    head_pipeline: jobs
      ? { ...pipeline, status: jobs.some(({ status }) => status === "failed") ? "failed" : "success" }
      : null,
    ...(query.include_diverged_commits_count && {
      diverged_commits_count: git.commitsBetween(request.headSha, tip).length,
    }),
  };
  return { body };
}

function discussionOf(discussion) {
  const { id, position, resolved, notes } = discussion;
  const type = typeOf(discussion);
  const shared = { type, resolvable: type !== null, ...(type && { resolved }), ...(position && { position }) };
  return { id, individual_note: type === null, notes: notes.map(({ awards: _, ...note }) => ({ ...note, ...shared })) };
}

function start({ request, body: { body, position }, viewer }) {
  checkBody(body);
  if (position) checkPosition(request, position);
  return discussionOf(request.addDiscussion({ author: viewer.user.username, body, position }));
}

const discussionIn = ({ discussions }, id) =>
  found(
    discussions.find((one) => one.id === id),
    "Discussion",
  );

function reply({ request, body: { body }, viewer }, id) {
  checkBody(body);
  return { body: request.addNote(discussionIn(request, id), { author: viewer.user.username, body }) };
}

const approvals = ({ request }) => ({ body: { approved_by: request.approvers.map((user) => ({ user })) } });

function approve(call) {
  const { request, project, body, viewer } = call;
  if (body.sha && body.sha !== request.headSha) throw new Refused(409, "SHA does not match HEAD of source branch");
  if (project.mayNotApprove.includes(viewer.user.username) || request.approvers.includes(viewer.user))
    throw new Refused(401, "401 Unauthorized");
  request.approvers.push(viewer.user);
  return approvals(call);
}

function unapprove(call) {
  const { request, viewer } = call;
  found(request.approvers.includes(viewer.user), "Approval");
  request.approvers = request.approvers.filter((user) => user !== viewer.user);
  return approvals(call);
}

function closedIssues({ request, project }) {
  const numbers = [...request.body.matchAll(/\b(?:close|fixe|resolve)s #(\d+)/gi)].map((match) => Number(match[1]));
  return { body: project.issues.filter(({ iid }) => numbers.includes(iid)) };
}

function awards({ request, url }, id) {
  const note = request.discussions.flatMap(({ notes }) => notes).find((one) => one.id === Number(id));
  return pageOf(url, found(note, "Note").awards, 20);
}

const OF_ONE = [
  ["GET ", "anyone", details],
  [
    "GET /diffs",
    "anyone",
    ({ request, project, url }) => pageOf(url, request.diffs.slice(0, project.limits.files), 20),
  ],
  ["GET /closes_issues", "anyone", closedIssues],
  ["GET /discussions", "none", ({ request, url }) => pageOf(url, request.discussions.map(discussionOf), 20)],
  ["POST /discussions", "none", (call) => ({ body: start(call) })],
  ["POST /notes", "none", (call) => ({ body: start(call).notes[0] })],
  ["POST /discussions/(\\w+)/notes", "none", reply],
  [
    "PUT /discussions/(\\w+)",
    "developer",
    ({ request, body }, id) => ({
      body: discussionOf(Object.assign(discussionIn(request, id), { resolved: body.resolved })),
    }),
  ],
  ["GET /notes/(\\d+)/award_emoji", "anyone", awards],
  ["GET /approvals", "anyone", approvals],
  ["POST /approve", "developer", approve],
  ["POST /unapprove", "developer", unapprove],
];

export const REQUEST_ROUTES = [
  [
    "GET /merge_requests",
    "anyone",
    ({ project, query, url }) => {
      const fits = ({ state, branch }) => state === query.state && branch === (query.source_branch ?? branch);
      return pageOf(url, project.requests.filter(fits).reverse().map(summaryOf), 20);
    },
  ],
  ...OF_ONE.map(([pattern, role, answer]) => [
    pattern.replace(" ", " /merge_requests/(\\d+)"),
    role,
    (call, number, ...parts) =>
      answer({ ...call, request: found(call.project.requests[number - 1], "Merge request") }, ...parts),
  ]),
];
