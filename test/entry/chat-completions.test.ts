import { expect, onTestFinished, test } from "vitest";
import { claim, PAGE } from "../support/model-script.ts";
import { startOpenAi } from "../support/openai.ts";
import { startServer } from "../support/server.ts";

test.each(["workerd", "deno"])(
  "on %s a Chat Completions endpoint reads the change",
  async (runtime) => {
    const api = await startOpenAi(() => ({ json: { findings: [claim()] } }));
    onTestFinished(api.stop);
    const server = await startServer(runtime, api.settings);
    onTestFinished(server.stop);
    const url = `${server.url}/v1/reviews?format=json&specialists=correctness`;
    const { findings } = await (await fetch(url, { method: "POST", body: PAGE })).json();
    expect(findings).toMatchObject([{ origin: "model", title: claim().title }]);
    expect(api.refusals).toEqual([]);
  },
  120_000,
);
