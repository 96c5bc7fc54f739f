/** Each code host behind the same few actions, so that one suite runs against all of them. */

import { commentDeliveryOf } from "./github/webhook.ts";
import { startGitHub } from "./github.ts";
import { noteHook, requestHook } from "./gitlab/webhook.ts";
import { startGitLab } from "./gitlab.ts";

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
    open: (edits, options) => repo.openPull({ edits, ...options }),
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
    /** A person's thread on a new line, or their comment on the whole. */
    discuss: (pull, body, path, line) => (path ? pull.addThread({ path, line, body }) : pull.addComment({ body })),
    failCheck: (pull, name) => pull.addCheck({ name, conclusion: "failure" }),
    /** Where our threads are, each as `path:line`. */
    places: (pull) => pull.threads.map(({ path, line }) => `${path}:${line}`),
    isApproved: (pull) => pull.reviews.at(-1)?.state === "APPROVED",
    moveTo: (pull, headSha) => Object.assign(pull, { headSha }),
    tokenHeader: "x-github-token",
    tokenFor: github.addUser,
    /** Its `limits` has `patchBytes`, and its repository `commit` and `addIssue`. */
    standIn: { github, server: github, repo, secret },
  };
}

async function gitLabHost(files) {
  const gitlab = await startGitLab();
  const repo = gitlab.addProject("acme/web/shop", files);
  const ruleOf = ({ notes }) => RULE.exec(notes[0].body)?.[1];
  const threadsOf = (pull) => pull.discussions.filter(ruleOf);
  const threadOn = (pull, rule) => threadsOf(pull).findLast((one) => ruleOf(one) === rule);
  const bodiesIn = (discussions, marker) =>
    discussions.flatMap(({ notes }) => notes.map(({ body }) => body)).filter((body) => marker.test(body));
  const alone = (pull) => pull.discussions.filter(({ position }) => !position);
  return {
    repo: repo.path,
    webhook: "/v1/gitlab/webhook",
    settings: { GITLAB_URL: gitlab.url, GITLAB_TOKEN: gitlab.token, GITLAB_WEBHOOK_SECRET: secret },
    violations: gitlab.violations,
    stop: gitlab.stop,
    grant: (login, rights) =>
      Object.assign(repo.roles, { [login]: { admin: "maintainer", write: "developer", read: "reporter" }[rights] }),
    open: (edits, options) => repo.openPull({ edits, ...options }),
    opened: (pull) => requestHook(pull, "open", { secret }),
    pushed: (pull) => requestHook(pull, "push", { secret }),
    closed: (pull) => requestHook(pull, "close", { secret }),
    say(pull, author, body, rule) {
      const thread = rule && threadOn(pull, rule);
      if (thread) pull.addNote(thread, { author, body });
      return noteHook(pull, thread || pull.addDiscussion({ author, body }), { secret });
    },
    voteDown: (pull, login, rule) =>
      threadOn(pull, rule).notes[0].awards.push({ name: "thumbsdown", user: gitlab.accounts.user(login) }),
    threads: (pull) => threadsOf(pull).map((one) => `${ruleOf(one)}${one.resolved ? " resolved" : ""}`),
    posts: (pull) => bodiesIn(alone(pull), /^<!--.*"review"/),
    answers: (pull, rule) => bodiesIn(rule ? [threadOn(pull, rule)] : alone(pull), /^<!--.*"reply"/),
    status: ({ status }) =>
      status && { ...status, state: { failed: "failure", canceled: "error" }[status.status] ?? status.status },
    discuss: (pull, body, path, line) =>
      pull.addDiscussion({ body, position: path && { ...pull.refs, old_path: path, new_path: path, new_line: line } }),
    failCheck: (pull, name) =>
      repo.addPipeline({ sha: pull.headSha, ref: pull.branch, jobs: [{ name, status: "failed" }] }),
    places: (pull) => threadsOf(pull).map(({ position }) => `${position.new_path}:${position.new_line}`),
    isApproved: (pull) => pull.approvers.length > 0,
    moveTo: (pull, headSha) => Object.assign(pull, { headSha, refs: { ...pull.refs, head_sha: headSha } }),
    tokenHeader: "x-gitlab-token",
    tokenFor: (login) => gitlab.accounts.tokenFor(login),
    standIn: { gitlab, server: gitlab, repo, secret },
  };
}

export const HOSTS = [
  { name: "GitHub", start: gitHubHost },
  { name: "GitLab", start: gitLabHost },
];
