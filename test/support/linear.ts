import { buildSchema } from "graphql";
import { FieldError, runGraphql } from "./github/execute.ts";
import { type Answer, bodyOf, listen, send } from "./github/http.ts";

const DEFAULT_PAGE_SIZE = 50;
const PAGING = "first: Int, last: Int, after: String, before: String, includeArchived: Boolean";

// Linear's SDK ships types but no schema. These fields have the names and nullability of those types.
const schema = buildSchema(`
  type Query {
    issue(id: String!): Issue!
    issueVcsBranchSearch(branchName: String!): Issue
    attachmentsForURL(url: String!, ${PAGING}): AttachmentConnection!
  }
  type Issue {
    id: ID!
    identifier: String!
    title: String!
    description: String
    branchName: String!
    url: String!
    attachments(${PAGING}): AttachmentConnection!
  }
  scalar DateTime
  scalar JSONObject
  type Attachment {
    id: ID!
    title: String!
    url: String!
    createdAt: DateTime!
    metadata: JSONObject!
    sourceType: String
    issue: Issue!
  }
  type AttachmentEdge { node: Attachment!, cursor: String! }
  type AttachmentConnection { nodes: [Attachment!]!, edges: [AttachmentEdge!]!, pageInfo: PageInfo! }
  type PageInfo { hasNextPage: Boolean!, hasPreviousPage: Boolean!, startCursor: String, endCursor: String }
`);

/** A link is a URL, or `{url, status, createdAt}`. By default, later links are newer. */
function attachmentOf(issue, link, index: number) {
  const details = typeof link === "string" ? { url: link } : link;
  const { url, status = "open", createdAt = new Date(Date.now() + index).toISOString() } = details;
  return {
    id: crypto.randomUUID(),
    title: issue.title,
    url,
    createdAt,
    metadata: { status },
    sourceType: "github",
    issue,
  };
}

function rootOf(issues) {
  return {
    issue({ id }) {
      const issue = issues.find((each) => each.id === id || each.identifier === id.toUpperCase());
      if (issue) return issue;
      const extensions = { type: "invalid input", code: "INPUT_ERROR", userError: true };
      throw new FieldError("Entity not found: Issue", { extensions });
    },
    issueVcsBranchSearch: ({ branchName }) => issues.find((issue) => issue.branchName === branchName) ?? null,
    attachmentsForURL: ({ url }) => issues.flatMap((issue) => issue.attachments).filter((each) => each.url === url),
  };
}

const refusal = (status, message, extensions) => ({ status, body: { errors: [{ message, extensions }] } });

/** A local Linear API. */
export async function startLinear() {
  const issues = [];

  function violation(message: string): Answer {
    linear.violations.push(message);
    return refusal(400, message, { type: "invalid input", code: "INPUT_ERROR" });
  }

  async function answerTo({ method, path, headers, authorization, body }): Promise<Answer> {
    if (method !== "POST" || path !== "/graphql" || !headers["content-type"]?.startsWith("application/json"))
      return violation("Only a POST of JSON to /graphql is served.");
    if (authorization === `Bearer ${linear.apiKey}`) return violation("An API key is sent without `Bearer`.");
    if (authorization !== linear.apiKey)
      return refusal(401, "Authentication required", { type: "authentication error", code: "AUTHENTICATION_ERROR" });
    const { violations } = linear;
    const result = await runGraphql({
      schema,
      root: rootOf(issues),
      body,
      violations,
      defaultPageSize: DEFAULT_PAGE_SIZE,
    });
    return { status: "data" in result ? 200 : 400, body: result };
  }

  const server = await listen(async (incoming, response) => {
    const { method, url: path, headers } = incoming;
    const request = { method, path, headers, authorization: headers.authorization, body: await bodyOf(incoming) };
    linear.requests.push(request);
    const interception = await linear.intercept?.(request);
    if (interception === "hang") return;
    const isCut = interception === "cut";
    send(response, interception && !isCut ? interception : await answerTo(request), isCut);
  });

  const linear = {
    url: `${server.url}/graphql`,
    apiKey: `lin_api_${crypto.randomUUID()}`,
    requests: [],
    violations: [] as string[],
    /** As in the stand-in for GitHub. */
    intercept: undefined,
    addIssue({ id, title, description = null, branchName = id.toLowerCase(), pullRequestUrls = [] }) {
      const url = `https://linear.app/acme/issue/${id}`;
      const issue = { id: crypto.randomUUID(), identifier: id, title, description, branchName, url };
      issue.attachments = pullRequestUrls.map((link, index) => attachmentOf(issue, link, index));
      issues.push(issue);
      return issue;
    },
    stop: server.stop,
  };
  return linear;
}
