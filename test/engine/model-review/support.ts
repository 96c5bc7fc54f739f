import { afterEach, beforeEach, expect } from "vitest";
import { startAnthropic } from "../../support/anthropic.ts";
import { partOf, script } from "../../support/model-script.ts";
import { serviceWith } from "../../support/service.ts";

/** A fresh service and stand-in for each test, since the service remembers the model's answers. */
export function withModel() {
  const rig = {
    answer: (parts) => rig.api.respondWith(script(parts)),
    requestsOf: (part) => rig.api.requests.filter((body) => partOf(body) === part),
    serviceWith: (settings) =>
      serviceWith({ ANTHROPIC_API_KEY: rig.api.apiKey, ANTHROPIC_BASE_URL: rig.api.url, ...settings }),
    review: (...args) => rig.service.review(...args),
    markdown: async (...args) => (await rig.service.post(...args)).text(),
  };
  beforeEach(async () => {
    rig.api = await startAnthropic(script());
    rig.service = rig.serviceWith({});
  });
  afterEach(async () => {
    await rig.api.stop();
    expect(rig.api.refusals.filter((message) => !/^(invalid API key|model:)/.test(message))).toEqual([]);
  });
  return rig;
}

export const statesOf = ({ specialists }) => Object.fromEntries(specialists.map(({ name, model }) => [name, model]));
