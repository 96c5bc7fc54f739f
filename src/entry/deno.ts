import { parseArgs } from "node:util";
import { connect } from "../adapters/connect.ts";
import { createApp } from "../apps/http/app.ts";
import type { Backend } from "../service/backend.ts";
import { RESUME_EVERY_MS, resumeJobs } from "../service/jobs/webhook.ts";
import { readSettings } from "../service/settings.ts";
import { diskAssets } from "./disk-assets.ts";

declare const Deno: {
  args: string[];
  env: { toObject(): Record<string, string> };
  serve(
    options: { hostname?: string; port?: number },
    handler: (request: Request) => Response | Promise<Response>,
  ): void;
};

const { values } = parseArgs({ args: Deno.args, options: { ip: { type: "string" }, port: { type: "string" } } });
let shared: Backend | undefined;

function backend(): Backend {
  shared ??= connect(readSettings(Deno.env.toObject()), diskAssets, console.log);
  return shared;
}

/** Only faulty settings can make it fail, and each request is told of those. */
function resume(): void {
  Promise.resolve()
    .then(backend)
    .then(resumeJobs, () => undefined);
}

const app = createApp(diskAssets, { connect: backend });
resume();
setInterval(resume, RESUME_EVERY_MS);

Deno.serve({ hostname: values.ip, port: Number(values.port ?? 8000) }, (request) => app.fetch(request));
