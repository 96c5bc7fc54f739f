import { expect, test } from "vitest";
import * as z from "zod";
import { Project } from "../../../src/code/graph/modules/project.ts";
import { registry } from "../../../src/languages/index.ts";

test("one manifest is read by each schema that asks for it", async () => {
  const files = { list: () => ["package.json"], read: async () => '{ "name": "shop", "main": "a.js" }' };
  const project = await Project.read(files, registry);
  expect(project.manifest(z.object({ name: z.string() }), "package.json")).toEqual({ name: "shop" });
  expect(project.manifest(z.object({ main: z.string() }), "package.json")).toEqual({ main: "a.js" });
});
