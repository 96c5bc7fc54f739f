/** What the App may ask with its JWT, by operation id. */
import { found, Refused } from "./http.ts";
import { userJson } from "./rest-shapes.ts";

export const appOperations = {
  "apps/get-authenticated": ({ accounts: { app } }) => ({ body: { id: Number(app.id), owner: userJson(app.owner) } }),

  "apps/get-repo-installation"({ params, repositories, accounts }) {
    const repo = repositories.get(`${params.owner}/${params.repo}`.toLowerCase());
    const id = found(repo?.installed ? repo.installationId : null);
    return { body: { id, app_id: Number(accounts.app.id), app_slug: "deep-review", account: userJson(repo.owner) } };
  },

  "apps/create-installation-access-token"({ params, repositories, accounts, body = {} }) {
    const installed = [...repositories.values()].filter(
      (repo) => repo.installed && repo.installationId === params.installation_id,
    );
    found(installed[0]);
    const asked = [
      ...(body.repositories ?? []).map((name) =>
        installed.find((repo) => repo.name.toLowerCase() === name.toLowerCase()),
      ),
      ...(body.repository_ids ?? []).map((id) => installed.find((repo) => repo.id === id)),
    ];
    if (asked.includes(undefined))
      throw new Refused(422, "At least one repository does not exist or is not accessible to the installation.");
    const names = (asked.length ? asked : installed).map((repo) => repo.fullName);
    const readOnly = Boolean(body.permissions) && !Object.values(body.permissions).includes("write");
    return { status: 201, body: accounts.addInstallationToken(names, readOnly) };
  },
};
