import { pageOf } from "../github/http.ts";
import { diffsOf } from "./diff.ts";
import { found, Refused } from "./refused.ts";
import { summaryOf } from "./rest-requests.ts";

const commitOf = ({ sha, parents, message }) => ({ id: sha, title: message.split("\n")[0], parent_ids: parents });
const resolve = ({ git }, name) => found(git.resolve(name), "Commit");

/** Its pages are found by a token, which only the Link header gives. */
function tree({ project, query, url }) {
  const entries = project.git.entries(resolve(project, query.ref), query.recursive === "true");
  const start = Number(query.page_token ?? 0);
  const end = start + Math.min(Number(query.per_page ?? 20), 100);
  url.searchParams.set("page_token", end);
  return {
    body: entries.slice(start, end).map(({ sha, path, mode, type }) => ({ id: sha, path, mode, type })),
    headers: end < entries.length ? { link: `<${url}>; rel="next"` } : {},
  };
}

function archive({ project, query, headers }) {
  if (["cors", "no-cors", "websocket"].includes(headers["sec-fetch-mode"]))
    throw new Refused(406, "406 Not Acceptable");
  const sha = resolve(project, query.sha);
  return { body: project.git.remembered("archive", "--format=tar.gz", `--prefix=shop-${sha}-${sha}/`, sha) };
}

export const CODE_ROUTES = [
  ["GET /repository/archive\\.tar\\.gz", "anyone", archive],
  ["GET /repository/tree", "anyone", tree],
  [
    "GET /repository/files/([^/]+)/raw",
    "anyone",
    ({ project: { git }, query }, path) => ({ body: git.blob(found(git.fileIn(query.ref, path), "File")) }),
  ],
  [
    "GET /repository/branches/([^/]+)",
    "anyone",
    ({ project }, name) => ({ body: { name, commit: { id: found(project.tipOf(name), "Branch") } } }),
  ],
  [
    "GET /repository/commits",
    "anyone",
    ({ project, query, url }) =>
      pageOf(url, project.git.log(query.ref_name, "--", ...(query.path ? [query.path] : [])).map(commitOf), 20),
  ],
  [
    "GET /repository/commits/(\\w+)",
    "anyone",
    ({ project }, sha) => ({ body: commitOf(project.git.log("-1", resolve(project, sha))[0]) }),
  ],
  [
    "GET /repository/commits/(\\w+)/diff",
    "anyone",
    ({ project, url }, sha) => pageOf(url, diffsOf(project, `${sha}^`, sha).slice(0, project.limits.files), 20),
  ],
  [
    "GET /repository/commits/(\\w+)/merge_requests",
    "anyone",
    ({ project }, sha) => ({ body: project.requests.filter(({ headSha }) => headSha === sha).map(summaryOf) }),
  ],
];
