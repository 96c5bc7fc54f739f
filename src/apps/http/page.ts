/** The web page. It needs no key: it holds nothing but code, and asks the API like any other client. */
import { type Context, Hono } from "hono";
import { etag } from "hono/etag";
import type { Assets, PageFile } from "../../shared/assets.ts";
import { Problem } from "../../shared/problem.ts";
import type { AppEnv } from "./caller.ts";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

function read(assets: Assets, name: PageFile): string {
  try {
    return assets.page(name);
  } catch {
    throw new Problem("page_not_built", "The web page has not been built. Run `node scripts/build-web.mjs`.", 503);
  }
}

function serve(name: PageFile, mediaType: string): (c: Context<AppEnv>) => Response {
  return (c) =>
    c.body(read(c.var.backend.assets, name), 200, {
      "content-type": `${mediaType}; charset=utf-8`,
      "content-security-policy": POLICY,
      // A review's address is not for the sites that it links to.
      "referrer-policy": "same-origin",
      "cache-control": "no-cache",
    });
}

export const page = new Hono<AppEnv>()
  .get("/", serve("index.html", "text/html"))
  .get("/reviews/:id", serve("index.html", "text/html"))
  .get("/reviews/:id/", (c) => c.redirect(`/reviews/${encodeURIComponent(c.req.param("id"))}`, 308))
  .get("/reviews", (c) => c.redirect("/"))
  .get("/reviews/", (c) => c.redirect("/"))
  .get("/web/app.js", etag(), serve("app.js", "text/javascript"))
  .get("/web/style.css", etag(), serve("style.css", "text/css"))
  .get("/web/icon.svg", etag(), serve("icon.svg", "image/svg+xml"));
