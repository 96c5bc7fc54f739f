import type * as z from "zod";
import { type Connection, HostApi, type Manners, PAGE_SIZE } from "../common/api.ts";

const MANNERS: Manners = {
  host: "gitlab",
  setting: "GITLAB_URL",
  pathOf: (repo) => `/projects/${encodeURIComponent(repo)}`,
  headers: { accept: "application/json" },
  // Node's default is `cors`, which GitLab takes for a hotlink to an archive, and refuses.
  mode: "same-origin",
};

export class GitLab extends HostApi {
  constructor(connection: Connection) {
    super(MANNERS, connection);
  }

  protected with(signal: AbortSignal): GitLab {
    return new GitLab({ ...this.connection, signal });
  }

  /** The query must declare `$project`. */
  async graphql<T>(query: string, variables: object, schema: z.ZodType<T>): Promise<T> {
    const body = { query, variables: { project: this.repo, ...variables } };
    const parsed = schema.safeParse((await this.query(this.root.replace(/v4$/, "graphql"), body)).data);
    if (!parsed.success) throw this.nonsense();
    return parsed.data;
  }
}

/** The API itself, or the requests of one reading. */
export type Asking = Pick<HostApi, "get" | "linkedPage">;

/** Hands over a list's pages until `take` returns false. True if it has seen them all. */
export async function eachPage<T>(
  gitlab: Asking,
  path: string,
  schema: z.ZodType<T>,
  maxPages: number,
  take: (items: T[]) => unknown,
): Promise<boolean> {
  let next: string | null = `${path}${path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}`;
  // A short page is not the last: GitLab drops what the token may not see after it has cut the list.
  for (let count = 0; next && count < maxPages; count++) {
    const page: { items: T[]; next: string | null } = await gitlab.linkedPage(next, schema);
    next = page.next;
    if (take(page.items) === false) break;
  }
  return next === null;
}

export async function listOf<T>(
  gitlab: Asking,
  path: string,
  schema: z.ZodType<T>,
  maxPages = 1,
): Promise<{ items: T[]; isWhole: boolean }> {
  const items: T[] = [];
  const isWhole = await eachPage(gitlab, path, schema, maxPages, (page) => items.push(...page));
  return { items, isWhole };
}
