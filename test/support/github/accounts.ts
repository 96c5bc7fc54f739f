/** Users, the App, and their tokens. */
import { generateKeyPairSync, randomBytes, verify } from "node:crypto";
import { Refused } from "./http.ts";

const TOKEN_LIFE_MS = 60 * 60 * 1000;
const JWT_LIFE_S = 10 * 60;

// Making a key is slow, so all stand-ins share one.
let keys;
function appKeys() {
  keys ??= generateKeyPairSync("rsa", { modulusLength: 2048 });
  return keys;
}

let lastId = 1000;
export const nextId = () => ++lastId;
export const now = () => new Date().toISOString().replace(/\.\d+/, "");

/** As REST spells it. */
export const loginOf = (author: string, isBot = false) => (isBot && !isBotLogin(author) ? `${author}[bot]` : author);
export const isBotLogin = (login: string) => login.endsWith("[bot]");

const isGranted = (viewer, repo) =>
  viewer.login !== null && (viewer.repos?.some((name) => name.toLowerCase() === repo.fullName.toLowerCase()) ?? true);
export const mayRead = (viewer, repo) => !repo.private || isGranted(viewer, repo);
export const mayWrite = (viewer, repo) => isGranted(viewer, repo) && !viewer.readOnly;
export const notAccessible = ({ login }) =>
  `Resource not accessible by ${isBotLogin(login) ? "integration" : "personal access token"}`;

function decoded(part) {
  try {
    return JSON.parse(Buffer.from(part, "base64url").toString()) ?? {};
  } catch {
    return {};
  }
}

export class Accounts {
  #viewers = new Map();
  app = {
    id: String(nextId()),
    login: "deep-review[bot]",
    owner: "acme",
    get privateKey() {
      return appKeys().privateKey.export({ type: "pkcs1", format: "pem" });
    },
  };

  addUser(login: string, { repos, readOnly = false }: { repos?: string[]; readOnly?: boolean } = {}) {
    const token = `ghp_${randomBytes(18).toString("hex")}`;
    this.#viewers.set(token, { login, repos, readOnly, expires: Infinity });
    return token;
  }

  addInstallationToken(repos: string[], readOnly: boolean) {
    const token = `ghs_${this.app.id}_${randomBytes(120).toString("base64url")}`;
    const expires = Date.now() + TOKEN_LIFE_MS;
    this.#viewers.set(token, { login: this.app.login, repos, readOnly, expires });
    return { token, expires_at: new Date(expires).toISOString() };
  }

  revoke(token: string) {
    this.#viewers.delete(token);
  }

  /** Without a token, the login is null. */
  viewerOf(authorization?: string) {
    if (authorization === undefined) return { login: null };
    const viewer = this.#viewers.get(/^(?:bearer|token) (.+)$/i.exec(authorization)?.[1]);
    if (!viewer || viewer.expires < Date.now()) throw new Refused(401, "Bad credentials");
    return viewer;
  }

  requireApp(authorization = "") {
    const [, header, payload, signature] = /^bearer ([\w-]+)\.([\w-]+)\.([\w-]+)$/i.exec(authorization) ?? [];
    const isSigned =
      signature &&
      decoded(header).alg === "RS256" &&
      verify("sha256", Buffer.from(`${header}.${payload}`), appKeys().publicKey, Buffer.from(signature, "base64url"));
    if (!isSigned) throw new Refused(401, "A JSON web token could not be decoded");
    const { iss, iat, exp } = decoded(payload);
    const time = Date.now() / 1000;
    if (String(iss) !== this.app.id) throw new Refused(401, "'Issuer' claim ('iss') names no such App");
    if (!Number.isInteger(iat) || iat > time) throw new Refused(401, "'Issued at' claim ('iat') must be in the past");
    if (!Number.isInteger(exp) || exp <= time)
      throw new Refused(401, "'Expiration time' claim ('exp') must be in the future");
    if (exp - iat > JWT_LIFE_S) throw new Refused(401, "'Expiration time' claim ('exp') is too far in the future");
  }
}
