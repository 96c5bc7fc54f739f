import { hunksOf } from "./diff.ts";
import { Refused, Violation } from "./http.ts";

const MAX_BODY = 65_536;
const STATES = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" };
const VERDICTS = { APPROVE: "approve", REQUEST_CHANGES: "request changes on" };

function refuse(reason: string): never {
  throw new Refused(422, "Unprocessable Entity", [reason]);
}

export function checkLength(body: string) {
  if ([...body].length > MAX_BODY) refuse(`Body is too long (maximum is ${MAX_BODY} characters)`);
}

/** No refusal says which comment caused it. */
function checkComment(files, { path, body, position, line, side = "RIGHT", start_line, start_side = side }) {
  if (position !== undefined) throw new Violation("The stand-in does not support `position`", 501);
  if (!body.trim()) refuse("Body can't be blank");
  checkLength(body);
  if (![side, start_side].every((each) => ["LEFT", "RIGHT"].includes(each))) refuse("Side must be LEFT or RIGHT");
  const file = files.find(({ filename }) => filename === path) ?? refuse("Path could not be resolved");
  const hunks = hunksOf(file.patch ?? "");
  const hunkOf = (number, where) =>
    hunks.find(({ [where]: { start, count } }) => number >= start && number < start + count) ??
    refuse("Line could not be resolved");
  const hunk = hunkOf(line, side);
  if (start_line === undefined) return;
  if (start_side === side && start_line >= line)
    refuse("Pull request review thread start line must precede the end line.");
  if (hunkOf(start_line, start_side) !== hunk)
    refuse("Pull request review thread start line must be part of the same hunk as the line.");
}

/** Stores all of the review, or none of it. */
export function createReview(pull, author: string, { commit_id = pull.headSha, event, body = "", comments = [] } = {}) {
  if (pull.reviews.some((review) => review.state === "PENDING" && review.author === author))
    refuse("User can only have one pending review per pull request");
  if (VERDICTS[event] && author === pull.author) refuse(`Review Can not ${VERDICTS[event]} your own pull request`);
  if (event && event !== "APPROVE" && !body.trim()) refuse("Review body is required");
  checkLength(body);
  if (!pull.commits.some(({ sha }) => sha === commit_id)) refuse("The commitOID is not part of the pull request");
  const files = pull.filesAt(commit_id);
  for (const comment of comments) checkComment(files, comment);

  const review = pull.addReview({ body, author, state: STATES[event] ?? "PENDING", commitId: commit_id });
  for (const { start_line: startLine, ...comment } of comments)
    pull.addThread({ ...comment, startLine, author, review, commitId: commit_id });
  return review;
}
