/** MCP over Streamable HTTP. The tools call the service's own routes with the caller's key, and so meet all their rules. */
import type { Context } from "hono";
import * as z from "zod";
import { asProblem } from "../../shared/problem.ts";
import { Client, type ClientSettings, ServiceError } from "../client/client.ts";
import { mcpServer } from "./server.ts";

/** What says who is calling. */
const PASSED_ON = ["authorization", "x-github-token", "x-gitlab-token", "forwarded", "x-forwarded-for"];

export async function answerMcp(c: Context, send: NonNullable<ClientSettings["fetch"]>): Promise<Response> {
  const { createMcpHandler, McpServer } = await import("@modelcontextprotocol/server");
  const client = new Client({
    url: new URL(c.req.url).origin,
    fetch(request) {
      for (const [name, value] of c.req.raw.headers) if (PASSED_ON.includes(name)) request.headers.set(name, value);
      return send(request);
    },
  });
  const shape = {
    pr: z.string().optional().describe("A pull request: `owner/repo#12`, `group/project!12`, or its URL."),
    diff: z.string().optional().describe("The output of `git diff`."),
    files: z
      .record(z.string(), z.string())
      .optional()
      .describe("Whole files by path: the repository beside `diff`, or alone, the code to review."),
    model: z.boolean().optional().describe("Also have the server's model read it, which takes longer and costs money."),
  };
  const handler = createMcpHandler(() =>
    mcpServer(McpServer, {
      about: "The server cannot see your files, so give `pr`, `diff` or `files`.",
      shape,
      open: ({ pr, diff, files, model }, work) => work(client, { pr, diff, files, model: model ? "auto" : "off" }),
      explain: (error) => (error instanceof ServiceError ? error : asProblem(error)).message,
    }),
  );
  return handler.fetch(c.req.raw);
}
