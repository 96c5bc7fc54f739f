import { parseArgs } from "node:util";
import { createApp } from "../apps/http/app.ts";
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
const app = createApp(diskAssets, { log: console.log });
const settings = Deno.env.toObject();

Deno.serve({ hostname: values.ip, port: Number(values.port ?? 8000) }, (request) => app.fetch(request, settings));
