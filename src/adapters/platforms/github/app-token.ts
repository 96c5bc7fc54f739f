/** Signs in as a GitHub App, and gets a token for one repository. */
import { sign } from "hono/jwt";
import { decodeBase64 } from "hono/utils/encode";
import { LRUCache } from "lru-cache";
import * as z from "zod";
import { concatenated } from "../../../shared/bytes.ts";
import { Problem } from "../../../shared/problem.ts";
import { isRefusal, outage } from "../common/refusal.ts";
import { GitHub } from "./client.ts";

/** A token lasts an hour, and must outlast the review that takes it. */
const REUSE_MS = 40 * 60 * 1000;
/** Version 0, and the algorithm rsaEncryption. */
const PKCS8_HEAD = decodeBase64("AgEAMA0GCSqGSIb3DQEBAQUA");

export interface AppSettings {
  apiUrl: string;
  appId: string;
  privateKey: string;
  /** Anyone can install a public App, so unless repositories are listed it serves only the account that owns it. */
  isForOwnerOnly: boolean;
}

/** An enterprise has no login. */
const accountSchema = z.object({ login: z.string().optional() });

function der(tag: number, content: Uint8Array): Uint8Array {
  return concatenated([Uint8Array.of(tag, 0x82, content.length >> 8, content.length & 0xff), content]);
}

/** GitHub hands out PKCS#1, which WebCrypto takes only when wrapped as PKCS#8. Line breaks may be written as `\n`. */
async function importKey(pem: string): Promise<CryptoKey> {
  try {
    const key = decodeBase64(pem.replace(/-----[A-Z ]+-----|\\[nr]|\s/g, ""));
    const pkcs8 = pem.includes("RSA PRIVATE KEY") ? der(0x30, concatenated([PKCS8_HEAD, der(0x04, key)])) : key;
    return await crypto.subtle.importKey(
      "pkcs8",
      new Uint8Array(pkcs8),
      { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" },
      true,
      ["sign"],
    );
  } catch {
    throw new Problem(
      "bad_settings",
      "GITHUB_APP_PRIVATE_KEY is not an RSA key in PEM form. The server's operator must correct it.",
      503,
    );
  }
}

export interface App {
  signIn(signal: AbortSignal): Promise<void>;
  tokenFor(repo: string, signal: AbortSignal): Promise<string>;
}

function explained(error: unknown): unknown {
  const detail = "GitHub refused the App's id or private key. The server's operator must correct them.";
  return isRefusal(error, 401) ? new Problem("bad_settings", detail, 503) : error;
}

export function createApp({ apiUrl, appId, privateKey, isForOwnerOnly }: AppSettings): App {
  const tokens = new LRUCache<string, string>({ max: 500, ttl: REUSE_MS, ttlResolution: 0 });

  async function asApp(repo: string, signal: AbortSignal): Promise<GitHub> {
    // Backdated, in case GitHub's clock is behind ours.
    const iat = Math.floor(Date.now() / 1000) - 60;
    const jwt = await sign({ iat, exp: iat + 540, iss: appId }, await importKey(privateKey), "RS256");
    return new GitHub({ apiUrl, repo, token: jwt, signal });
  }

  async function issue(repo: string, signal: AbortSignal): Promise<string> {
    const github = await asApp(repo, signal);
    try {
      const [{ id, account }, app] = await Promise.all([
        github.get("installation", z.object({ id: z.int(), account: accountSchema })),
        isForOwnerOnly && github.get("/app", z.object({ owner: accountSchema })),
      ]);
      if (app && (!account.login || app.owner.login !== account.login))
        throw new Problem(
          "repo_not_allowed",
          `${repo} does not belong to the App's owner. The server's operator can list it in ALLOWED_REPOS.`,
          403,
        );
      const only = { repositories: [repo.split("/")[1]] };
      return (await github.post(`/app/installations/${id}/access_tokens`, only, z.object({ token: z.string() }))).token;
    } catch (error) {
      if (!isRefusal(error, 404)) throw explained(error);
      throw new Problem("github_app_not_installed", `The server's GitHub App is not installed on ${repo}.`, 403);
    }
  }

  return {
    async signIn(signal) {
      await (await asApp("", signal)).get("/app", z.object({ owner: accountSchema })).catch((error: unknown) => {
        throw isRefusal(error, 404) ? outage("github", "has no API at that address.") : explained(error);
      });
    },
    async tokenFor(repo, signal) {
      const key = repo.toLowerCase();
      const known = tokens.get(key);
      if (known) return known;
      const token = await issue(repo, signal);
      tokens.set(key, token);
      return token;
    },
  };
}
