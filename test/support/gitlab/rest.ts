import { ROLES } from "./accounts.ts";
import { found, Refused, Violation } from "./refused.ts";
import { CODE_ROUTES } from "./rest-code.ts";
import { REQUEST_ROUTES } from "./rest-requests.ts";
import { STATUS_ROUTES } from "./rest-statuses.ts";

/** A route is `[method and path below the project, who may call it, answer]`. With "anyone", no token is needed. */
const ROUTES = [
  ["GET ", "anyone", ({ project: { id, visibility } }) => ({ body: { id, visibility } })],
  [
    "GET /members/all/(\\d+)",
    "none",
    ({ project, accounts }, id) => {
      const user = found(accounts.withId(id), "User");
      return { body: { ...user, access_level: found(project.levelOf(user), "Member") } };
    },
  ],
  ...CODE_ROUTES,
  ...REQUEST_ROUTES,
  ...STATUS_ROUTES,
];

function signedIn(viewer) {
  if (!viewer) throw new Refused(401, "401 Unauthorized");
  return viewer.user;
}

export function answerRest(call) {
  const { method, viewer, accounts, projects } = call;
  const path = call.path.replace(/\?.*/, "");
  const [, userId] = /^\/api\/v4\/users\/(\d+)$/.exec(path) ?? [];
  if (path === "/api/v4/user") return { body: signedIn(viewer) };
  if (userId) {
    const user = signedIn(viewer) && found(accounts.withId(userId), "User");
    return { body: { ...user, bot: accounts.bots.has(user.username) } };
  }
  const [, name = "", rest] = /^\/api\/v4\/projects\/([^/]+)(.*)/.exec(path) ?? [];
  for (const [pattern, role, answer] of ROUTES) {
    const match = new RegExp(`^${pattern}$`).exec(`${method} ${rest}`);
    if (!match) continue;
    if (role !== "anyone") signedIn(viewer);
    const project = projects.get(decodeURIComponent(name).toLowerCase());
    found(project?.showsCodeTo(viewer), "Project");
    if (method !== "GET" && viewer.scope !== "api") throw new Refused(403, "insufficient_scope");
    if (project.levelOf(viewer?.user) < (ROLES[role] ?? 0)) throw new Refused(403, "403 Forbidden");
    const query = Object.fromEntries(call.url.searchParams);
    const parts = match.slice(1).map((part) => part && decodeURIComponent(part));
    return { status: method === "POST" ? 201 : 200, ...answer({ ...call, project, query }, ...parts) };
  }
  throw new Violation("The stand-in has no such route");
}
