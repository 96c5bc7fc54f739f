import { afterEach, beforeEach, expect } from "vitest";
import { GitHub } from "../../../../src/adapters/platforms/github/client.ts";
import { readPullRequest } from "../../../../src/adapters/platforms/github/read/index.ts";
import { startGitHub } from "../../../support/github.ts";

export let hub;

/** Gives each test of a file a new stand-in as `hub`. */
export function withHub() {
  beforeEach(async () => {
    hub = await startGitHub();
  });
  afterEach(async () => {
    await hub.stop();
    expect(hub.violations).toEqual([]);
  });
}

export function read(
  { repo, number },
  { token = hub.token, signal = new AbortController().signal, sent = {}, ...rest } = {},
) {
  const github = new GitHub({ apiUrl: hub.url, repo: repo.fullName, token, signal });
  const defaults = { tracker: null, wantsSnapshot: true, onProgress() {} };
  return readPullRequest(github, number, { sent: { diff: null, snapshot: null, ...sent }, ...defaults, ...rest });
}
