import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { INJECTION } from "../support/diffs.ts";
import { watchedService } from "./support.ts";

const MULTIPART = { "content-type": "multipart/form-data; boundary=b" };
const part = (name) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n`;

beforeEach(() => vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));
afterEach(() => vi.useRealTimers());

async function startUpload(headers, opening) {
  const service = watchedService();
  const { readable: body, writable } = new TransformStream();
  const writer = writable.getWriter();
  const send = (text) => writer.write(new TextEncoder().encode(text)).catch(() => undefined);
  const response = service.request("/v1/reviews?format=json", { method: "POST", body, headers, duplex: "half" });
  await send(opening);
  const sendEverySecond = async (text, seconds) => {
    for (let second = 0; second < seconds; second++) {
      if (text) await send(text);
      await vi.advanceTimersByTimeAsync(1000);
    }
  };
  return { service, writer, sendEverySecond, answer: async () => (await response).json() };
}

describe.for([
  ["a diff", {}, INJECTION],
  ["a form's diff", MULTIPART, part("diff") + INJECTION],
  ["an archive", MULTIPART, `${part("archive")}${"\0".repeat(100)}`],
])("the upload of %s gives its room back", ([, headers, opening]) => {
  test.for([
    ["stalls", ""],
    ["trickles", "\n"],
  ])("when it %s", async ([, drop]) => {
    const { service, sendEverySecond, answer } = await startUpload(headers, opening);
    await sendEverySecond(drop, 15);
    expect(await service.isRoomFree()).toBe(false);
    await sendEverySecond(drop, 10);
    expect(await answer()).toMatchObject({ status: 408, code: "upload_too_slow" });
    expect(await service.isRoomFree()).toBe(true);
  });

  test("when it breaks off", async () => {
    const { service, writer, answer } = await startUpload(headers, opening);
    await writer.abort(new Error("connection reset"));
    expect(await answer()).toMatchObject({ status: 400, code: "upload_broken" });
    expect(await service.isRoomFree()).toBe(true);
  });
});

test("a slow but steady upload is waited for", async () => {
  const { writer, sendEverySecond, answer } = await startUpload({}, INJECTION);
  await sendEverySecond(`${"x".repeat(5000)}\n`, 90);
  await writer.close();
  expect((await answer()).findings).toMatchObject([{ rule: "sql-injection" }]);
});
