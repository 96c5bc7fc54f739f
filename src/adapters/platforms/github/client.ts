import type * as z from "zod";
import { type Connection, HostApi, type Manners } from "../common/api.ts";
import { Refusal, rateLimited, refusalOf } from "../common/refusal.ts";

const MANNERS: Manners = {
  host: "github",
  setting: "GITHUB_API_URL",
  pathOf: (repo) => `/repos/${repo}`,
  headers: { accept: "application/vnd.github+json", "x-github-api-version": "2022-11-28" },
};

export class GitHub extends HostApi {
  constructor(connection: Connection) {
    super(MANNERS, connection);
  }

  protected with(signal: AbortSignal): GitHub {
    return new GitHub({ ...this.connection, signal });
  }

  /** `$owner` and `$name` are supplied to a query that declares them. */
  async graphql<T>(query: string, variables: object, schema: z.ZodType<T>): Promise<T> {
    const [owner, name] = this.repo.split("/");
    const body = { query, variables: { ...(query.includes("$owner") && { owner, name }), ...variables } };
    const { data, errors, headers } = await this.query(`${this.root.replace(/\/api\/v3$/, "/api")}/graphql`, body);
    const parsed = schema.safeParse(data);
    if (parsed.success) return parsed.data;
    if (errors.length === 0) throw this.nonsense();
    const words = errors.map(({ message }) => message).join(" ");
    if (errors.some(({ type }) => type?.startsWith("RATE_LIMIT")))
      throw new Refusal(rateLimited(headers, this), 429, words);
    const status = errors.some(({ type }) => type === "FORBIDDEN")
      ? 403
      : errors.some(({ type }) => type === "NOT_FOUND")
        ? 404
        : 422;
    throw await refusalOf(Response.json({ message: words }, { status }), this);
  }
}

/** A file's path or a branch's name, for a URL. */
export function encoded(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
