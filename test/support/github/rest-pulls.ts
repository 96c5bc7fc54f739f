/** Pull requests and their discussion, by operation id. */
import { checkLength, createReview } from "./create-review.ts";
import { diffAnswer } from "./diff.ts";
import { found, pageOf } from "./http.ts";
import { commentJson, commitJson, pullJson, reviewJson, threadCommentsJson } from "./rest-shapes.ts";

const MAX_LISTED_COMMITS = 250;

const reviewOf = ({ pull, viewer, params }) =>
  found(pull.reviewsSeenBy(viewer).find(({ id }) => id === params.review_id));

const reviewComments = ({ pull, viewer }) =>
  pull.threadsSeenBy(viewer).flatMap((thread) => threadCommentsJson(pull, thread));

export const pullOperations = {
  "pulls/get": ({ repo, pull, accept }) =>
    diffAnswer(repo, accept, pull.mergeBaseAt(), pull.headSha) ?? { body: pullJson(pull) },

  "pulls/list"({ repo, url }) {
    const { head, state = "open" } = Object.fromEntries(url.searchParams);
    const pulls = repo.pulls
      .toReversed()
      .map(pullJson)
      .filter((pull) => pull.state === state && (!head || pull.head.label === head));
    return pageOf(url, pulls);
  },

  "pulls/list-files": ({ repo, pull, url }) => pageOf(url, pull.filesAt().slice(0, repo.limits.listedFiles)),

  "pulls/list-commits"({ repo, pull, url }) {
    const commits = pull.commits.slice(0, MAX_LISTED_COMMITS).map((commit) => commitJson(repo, commit));
    return pageOf(url, commits);
  },

  "pulls/list-reviews"({ pull, viewer, url }) {
    const reviews = pull.reviewsSeenBy(viewer).map((review) => reviewJson(pull, review));
    return pageOf(url, reviews);
  },

  "pulls/get-review": (call) => ({ body: reviewJson(call.pull, reviewOf(call)) }),

  "pulls/create-review": ({ pull, viewer, body }) => ({
    body: reviewJson(pull, createReview(pull, viewer.login, body)),
  }),

  "pulls/list-review-comments": (call) => pageOf(call.url, reviewComments(call)),

  "pulls/list-comments-for-review"(call) {
    const { id } = reviewOf(call);
    const comments = reviewComments(call).filter((comment) => comment.pull_request_review_id === id);
    return pageOf(call.url, comments);
  },

  "pulls/create-reply-for-review-comment"({ pull, viewer, params, body: { body } }) {
    checkLength(body);
    // A reply to a reply is not supported.
    const thread = found(pull.threads.find(({ comments }) => comments[0].id === params.comment_id));
    thread.reply({ body, author: viewer.login });
    return { status: 201, body: threadCommentsJson(pull, thread).at(-1) };
  },

  "issues/get"({ repo, params }) {
    const item = found([...repo.issues, ...repo.pulls].find(({ number }) => number === params.issue_number));
    const { number, title, body, state, url: html_url } = item;
    const asPull = repo.pulls.includes(item) && { pull_request: { html_url } };
    return { body: { number, title, body, state, html_url, ...asPull } };
  },

  "issues/list-comments"({ pull, url }) {
    const comments = pull.comments.map((comment) => commentJson(pull, comment));
    return pageOf(url, comments);
  },

  "issues/create-comment"({ pull, viewer, body: { body } }) {
    checkLength(body);
    return { status: 201, body: commentJson(pull, pull.addComment({ body, author: viewer.login })) };
  },
};
