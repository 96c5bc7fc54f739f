import type { PullRequestReport } from "../../contract/pull-request.ts";
import { HOSTS } from "../../contract/vocabulary.ts";
import { code, listed, plural } from "../../shared/wording.ts";

function note(name: string, { status }: { status: string }, text: string): string {
  return `${name}: ${status === "ok" ? text : status === "empty" ? "none" : "unavailable"}.`;
}

export function pullRequestNotes(pull: PullRequestReport): { name: string; notes: string[] } {
  const { description, ticket, commits, checks, reviews, threads, similar, authorship } = pull.context;
  const { behind = 0 } = pull.staleness;
  const distance = behind > 0 ? `, ${plural(behind, "commit")} behind ${code(pull.base_ref)}` : "";
  const failed = checks.failed?.length ? `${listed(checks.failed.map(code))} failed` : "none failed";
  const criteria = ticket.acceptance_criteria?.length
    ? `. Acceptance criteria: ${ticket.acceptance_criteria.join("; ")}`
    : "";
  const { mark } = HOSTS[pull.host ?? "github"];
  const similarOnes = (similar.pull_requests ?? []).map(({ number, title }) => `${mark}${number} ${title}`);
  return {
    name: `${code(`${pull.repo}${mark}${pull.number}`)} "${pull.title}" at ${code(pull.head_sha.slice(0, 7))}${distance}`,
    notes: [
      note(
        "Author",
        authorship,
        `${code(authorship.author ?? "")}${authorship.first_contribution ? ", a first contribution" : ""}`,
      ),
      note("Description", description, "read"),
      note("Ticket", ticket, `${code(ticket.id ?? "")} ${ticket.title}${criteria.replace(/\.$/, "")}`),
      note("Commits", commits, `${commits.count}`),
      note("Checks", checks, `${checks.count}, of which ${failed}`),
      note("Earlier reviews and comments", reviews, `${reviews.count}`),
      note("Threads", threads, `${threads.open} open and ${threads.resolved} resolved`),
      note("Merged changes to the same files", similar, similarOnes.join("; ")),
    ],
  };
}
