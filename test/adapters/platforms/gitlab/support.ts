import { beforeEach } from "vitest";
import { repositoryOf } from "../../../../src/adapters/platforms/gitlab/repository.ts";
import { withHost } from "../../../service/team.ts";
import { HOSTS } from "../../../support/hosts.ts";

/** The rig of `withHost`, with its `gitlab` and `project`, and the adapter itself as `repository`. */
export function withGitLab() {
  const rig = withHost(HOSTS.find(({ name }) => name === "GitLab").start);
  beforeEach(() => {
    const { gitlab, repo: project } = rig.host.standIn;
    const connection = { apiUrl: `${gitlab.url}/api/v4`, repo: project.path, token: gitlab.token };
    Object.assign(rig, {
      gitlab,
      project,
      repository: repositoryOf({ ...connection, signal: new AbortController().signal }),
    });
  });
  return Object.assign(rig, {
    review: (pull) => rig.call("/v1/reviews", { body: { pr: pull.url } }),
    publish: ({ id }, fields) => rig.call(`/v1/reviews/${id}/publish`, { body: { confirm: true, ...fields } }),
  });
}
