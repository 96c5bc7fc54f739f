import { randomBytes } from "node:crypto";
import { nextId } from "../github/accounts.ts";
import { Refused } from "./refused.ts";

export const ROLES = { none: 0, guest: 10, reporter: 20, developer: 30, maintainer: 40, owner: 50 };

export class Accounts {
  #users = new Map();
  #tokens = new Map();
  /** The names of service accounts. */
  bots = new Set();

  user(username: string) {
    if (!this.#users.has(username)) this.#users.set(username, { id: nextId(), username, state: "active" });
    return this.#users.get(username);
  }

  withId(id: string) {
    return [...this.#users.values()].find((user) => user.id === Number(id));
  }

  tokenFor(username: string, scope = "api"): string {
    const token = `glpat-${randomBytes(10).toString("hex")}`;
    this.#tokens.set(token, { user: this.user(username), scope });
    return token;
  }

  /** Null for a request without a token. */
  viewerOf(headers) {
    const token = headers["private-token"] ?? headers.authorization?.replace(/^Bearer /, "");
    if (token && !this.#tokens.has(token)) throw new Refused(401, "401 Unauthorized");
    return this.#tokens.get(token) ?? null;
  }
}
