/** Each code host behind the same few actions, so that one suite runs against all of them. */

import { commentDeliveryOf } from "./github/webhook.ts";
import { startGitHub } from "./github.ts";

const secret = "a-secret-for-this-test";
const RULE = /"rule":"([\w-]+)"/;

async function gitHubHost(files) {
  const github = await startGitHub();
  const repo = github.addRepository("acme/shop", files);
  const threadOn = (pull, rule) => pull.threads.findLast(({ comments }) => RULE.exec(comments[0].body)?.[1] === rule);
  return {
    repo: "acme/shop",
    webhook: "/v1/github/webhook",
    settings: { GITHUB_API_URL: github.url, GITHUB_TOKEN: github.token, GITHUB_WEBHOOK_SECRET: secret },
    violations: github.violations,
    stop: github.stop,
    /** `admin`, `write` or `read`. By default anyone may write. */
    grant: (login, rights) => Object.assign(repo.permissions, { [login]: rights }),
    /** Its author is "author". It has `ref`, `headSha` and `push(edits)`. */
    open: (edits) => repo.openPull({ edits }),
    opened: (pull) => pull.webhook("opened", { secret }),
    pushed: (pull) => pull.webhook("synchronize", { secret }),
    closed: (pull) => pull.webhook("closed", { secret }),
    /** Comments, in the thread of a rule's finding or alone, and gives the delivery. */
    say(pull, author, body, rule) {
      const thread = rule && threadOn(pull, rule);
      if (thread) thread.reply({ author, body });
      else pull.addComment({ author, body });
      return commentDeliveryOf(pull, thread, secret);
    },
    voteDown(pull, login, rule) {
      const [first] = threadOn(pull, rule).comments;
      first.reactions = [...(first.reactions ?? []), { login, content: "THUMBS_DOWN" }];
    },
    /** The rules of our threads, each with " resolved" if it is. */
    threads: (pull) =>
      pull.threads.map(
        ({ comments, isResolved }) => `${RULE.exec(comments[0].body)[1]}${isResolved ? " resolved" : ""}`,
      ),
    posts: (pull) => pull.reviews.map(({ body }) => body),
    /** Our answers to comments, in a rule's thread or outside any. */
    answers: (pull, rule) =>
      (rule ? threadOn(pull, rule).comments : pull.comments)
        .map(({ body }) => body)
        .filter((body) => /^<!--.*"reply"/.test(body)),
    /** The head's last status: `state` in GitHub's words, and `target_url`. */
    status: (pull) => repo.statusesOf(pull.headSha).at(-1),
    standIn: { github, repo, secret },
  };
}

export const HOSTS = [{ name: "GitHub", start: gitHubHost }];
