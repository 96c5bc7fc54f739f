/** Who may call: the page's origin, and the API key. */
import type { Context, MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { HOST_NAMES, HOSTS } from "../../contract/vocabulary.ts";
import { identify, type Principal } from "../../service/access.ts";
import type { Backend } from "../../service/backend.ts";
import { Problem } from "../../shared/problem.ts";

export interface AppEnv {
  Variables: { backend: Backend; principal: Principal };
}

/** CORS alone only hides the answer: any page could still start a review, and spend on it. So others are refused. */
export const checkOrigin: MiddlewareHandler<AppEnv> = (c, next) => {
  const origin = c.req.header("origin");
  if (origin === undefined || origin === new URL(c.req.url).origin) return next();
  const isListed = c.var.backend.settings.CORS_ORIGINS.some(
    (allowed) => allowed === "*" || allowed.replace(/\/$/, "") === origin,
  );
  if (!isListed)
    throw new Problem(
      "origin_not_allowed",
      "Pages from this origin may not call the service. Its operator can add the origin to CORS_ORIGINS.",
      403,
    );
  return cors({
    origin,
    allowMethods: ["GET", "POST", "DELETE"],
    exposeHeaders: ["location", "retry-after"],
    maxAge: 600,
  })(c, next);
};

/** A proxy on the same machine calls by address on behalf of anyone. */
const isProxied = (c: Context): boolean =>
  [c.req.header("x-forwarded-for"), c.req.header("forwarded")].some(
    (from) => from && !/^(for=)?(127\.0\.0\.1|::1|::ffff:127\.0\.0\.1)$/.test(from),
  );

export const requireKey: MiddlewareHandler<AppEnv> = async (c, next) => {
  const key = /^Bearer +(\S+) *$/i.exec(c.req.header("authorization") ?? "")?.[1];
  // A web page can point a name of its own at 127.0.0.1, so the local user is known by an address, not by a name.
  const isLocal = /^(localhost|[\d.]+|\[.*\])$/.test(new URL(c.req.url).hostname) && !isProxied(c);
  const caller = await identify(c.var.backend, key, isLocal);
  const tokens: NonNullable<Principal["tokens"]> = {};
  for (const host of HOST_NAMES) {
    const { tokenHeader } = HOSTS[host];
    const token = c.req.header(tokenHeader)?.trim();
    if (token && !/^[!-~]+$/.test(token))
      throw new Problem(
        `invalid_${host}_token`,
        `\`${tokenHeader}\` must be the token alone, with no \`Bearer\` before it.`,
      );
    if (token) tokens[host] = token;
  }
  c.set("principal", { ...caller, tokens });
  return next();
};
