import { mayRead, mayWrite, notAccessible } from "./accounts.ts";
import { FieldError } from "./execute.ts";
import { repositoryNode, threadNode } from "./graphql-nodes.ts";

/** The fields of both Query and Mutation, as `viewer` sees them. */
export function rootFor({ repositories }, viewer) {
  const readable = [...repositories.values()].filter((repo) => mayRead(viewer, repo));
  const notFound = (what) => new FieldError(`Could not resolve to ${what}.`, { type: "NOT_FOUND" });

  const setResolved =
    (isResolved) =>
    ({ input: { threadId, clientMutationId = null } }) => {
      const threadOf = (pull) => pull.threadsSeenBy(viewer).find(({ id }) => id === threadId);
      const pull = readable.flatMap((repo) => repo.pulls).find(threadOf);
      if (!pull) throw notFound(`a node with the global id of '${threadId}'`);
      if (!mayWrite(viewer, pull.repo)) throw new FieldError(notAccessible(viewer), { type: "FORBIDDEN" });
      const thread = Object.assign(threadOf(pull), { isResolved, resolvedBy: isResolved ? viewer.login : null });
      return { clientMutationId, thread: threadNode(viewer, pull, thread) };
    };

  return {
    viewer: { login: viewer.login },
    repository({ owner, name }) {
      const repo = repositories.get(`${owner}/${name}`.toLowerCase());
      if (!readable.includes(repo)) throw notFound(`a Repository with the name '${owner}/${name}'`);
      return repositoryNode(viewer, repo);
    },
    resolveReviewThread: setResolved(true),
    unresolveReviewThread: setResolved(false),
  };
}
