import { createParser } from "eventsource-parser";
import { createApp } from "../../src/apps/http/app.ts";
import { reportSchema } from "../../src/contract/report.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";

/** The real app in this process, with its own store. */
export function serviceWith(settings = {}, assets = diskAssets) {
  const app = createApp(assets);
  const environment = { ALLOW_ANONYMOUS: "true", SINGLE_PROCESS: "true", ...settings };
  const request = async (path, init = {}) => app.request(path, init, environment);
  /** Text and forms are sent as they are, and any other object as JSON. */
  const post = (body, query = "", headers = {}, init = {}) => {
    const isJson = body.constructor === Object;
    return request(`/v1/reviews?${query}`, {
      method: "POST",
      body: isJson ? JSON.stringify(body) : body,
      headers: { ...(isJson ? { "content-type": "application/json" } : {}), ...headers },
      ...init,
    });
  };
  const review = async (body, query = "", headers = {}) => {
    const response = await post(body, `format=json&${query}`, headers);
    if (response.status !== 200) throw new Error(`HTTP ${response.status}: ${await response.text()}`);
    return reportSchema.parse(await response.json());
  };
  return { request, post, review };
}

export const { request, post, review } = serviceWith();

export async function eventsOf(response) {
  const events = [];
  const parser = createParser({ onEvent: ({ id, event, data }) => events.push({ id, event, data: JSON.parse(data) }) });
  parser.feed(await response.text());
  return events;
}
