import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RecordingModel } from "../../eval/recording-model.ts";
import { RequestFolder } from "../../eval/request-folder.ts";
import { makeFolder } from "../support/git.ts";
import { beside, pendingIn, smallRequest } from "./support.ts";

function offline() {
  const folder = makeFolder();
  return { folder, model: new RecordingModel("claude-sonnet-5-6", new RequestFolder(folder), null) };
}

test.each([
  ['{"notes": ["cut', "not whole JSON"],
  ['{"notes": 3}', "does not fit its schema"],
  ['{"nots": []}', "has no nots"],
  ['{"tool_calls": [{"name": "grep", "input": {}}]}', "no tool grep"],
  ['{"tool_calls": [{"name": "search", "input": {}}]}', "input of search"],
  ['{"tool_calls": [{"name": "search", "input": {"text": "a"}}]}', "may not be used", "forbidden"],
])("the reply %s is reported and waited on", async (text, fault, toolUse = "expected") => {
  const { folder, model } = offline();
  const outcome = model.ask(smallRequest({ toolUse }));
  const [path] = pendingIn(folder);
  writeFileSync(beside(path, "reply.json"), text);
  await expect.poll(() => readFileSync(beside(path, "error"), "utf8"), { timeout: 10_000 }).toContain(fault);
  expect(pendingIn(folder)).toEqual([path]);
  writeFileSync(beside(path, "reply.json"), Buffer.from('\ufeff{"notes": ["é"]}\r\n', "utf16le"));
  expect(await outcome).toMatchObject({ status: "done", reply: { notes: ["é"] } });
  expect(existsSync(beside(path, "error"))).toBe(false);
  expect(pendingIn(folder)).toEqual([]);
});

test("identical requests share a file, which stays pending until the last of them leaves", async () => {
  const { folder, model } = offline();
  const leave = new AbortController();
  const [leaving, staying] = [model.ask(smallRequest({ signal: leave.signal })), model.ask(smallRequest())];
  leave.abort();
  expect((await leaving).status).toBe("aborted");
  expect(pendingIn(folder)).toHaveLength(1);
  writeFileSync(beside(pendingIn(folder)[0], "reply.json"), "{}");
  expect((await staying).status).toBe("done");
});
