import { randomUUID } from "node:crypto";
import { type Answer, Refused } from "./http.ts";

const LINK_LIFE_MS = 5 * 60 * 1000;

/** The host that serves archives, to anyone who holds a fresh link. */
export class Codeload {
  url = "";
  #grants = new Map();

  linkTo(repo, sha: string): string {
    const link = `${this.url}/${repo.fullName}/legacy.tar.gz/${sha}?token=${randomUUID()}`;
    this.#grants.set(link, { repo, sha, expires: Date.now() + LINK_LIFE_MS });
    return link;
  }

  answer(url: URL): Answer {
    const grant = this.#grants.get(url.href);
    if (!grant || grant.expires < Date.now()) throw new Refused(404, "Not Found");
    const { repo, sha } = grant;
    const prefix = `--prefix=${repo.owner}-${repo.name}-${sha.slice(0, 7)}/`;
    const body = repo.git.remembered("archive", "--format=tar.gz", prefix, sha);
    return { body, headers: { "content-type": "application/x-gzip" } };
  }
}
