import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { findingsOf, reviewChange } from "../../../support/repository.ts";
import { review } from "../../../support/service.ts";

const found = async (diff) =>
  (await review(diff)).findings
    .filter(({ rule }) => rule === "new-dependency")
    .map(({ severity, title }) => `${severity} ${title}`);

test.each([
  ["package.json", '     "hono": "^4.0.0",\n+    "ky": "^1.2.0",', "ky"],
  ["composer.json", '   "require": {\n+    "php": "^8.2",\n+    "acme/ids": "^4.7",', "acme/ids"],
  ["requirements/base.txt", "+# HTTP\n+httpx[http2]>=0.27", "httpx"],
  ["pyproject.toml", ' dependencies = [\n+  "attrs",\n ]\n classifiers = [\n+  "Typed",', "attrs"],
  ["pyproject.toml", ' [tool.poetry.dependencies]\n+rich = "^13"', "rich"],
  [
    "Cargo.toml",
    ' [dependencies]\n+own = { path = "../own" }\n+itoa = { version = "1" }\n [features]\n+fast = []',
    "itoa",
  ],
  ["go.mod", "+\tgithub.com/a/b v1.2.0\n+\tgithub.com/c/d v1.0.0 // indirect", "github.com/a/b"],
  ["pom.xml", "+<dependency>\n+<groupId>a</groupId>\n+<artifactId>okio</artifactId>\n+</dependency>", "okio"],
  ["build.gradle.kts", '+  implementation("io.a:b:1.0")', "io.a:b"],
  ["App/App.csproj", '+  <PackageReference Include="Polly" Version="8.0.0" />', "Polly"],
  ["Gemfile", '+gem "pagy", "~> 9.0"', "pagy"],
  ["a.gemspec", '+s.add_runtime_dependency "rack"', "rack"],
])("notes a package added to %s", async (path, text, name) => {
  expect(await found(hunk(path, text, 9))).toEqual([`Info \`${name}\` is a new dependency`]);
});

test.each([
  [
    "package.json",
    '-  "ky": "^1.0.0",\n+  "ky": "github:someone/ky#main",',
    "`ky` comes from a source that can change",
  ],
  ["requirements.txt", "+git+https://example.com/a/tool.git@main", "`tool` comes from a source that can change"],
  [
    "Cargo.toml",
    '+tool = { git = "https://example.com/tool", branch = "next" }',
    "`tool` comes from a source that can change",
  ],
  ["Gemfile", '+gem "tool", github: "a/tool"', "`tool` comes from a source that can change"],
  ["requirements.txt", "+reqeusts==2.31.0", "Is `reqeusts` meant to be `requests`?"],
  ["package.json", '+  "crossenv": "^7.0.0",', "Is `crossenv` meant to be `cross-env`?"],
])("warns of a hazard in %s", async (path, text, title) => {
  expect(await found(hunk(path, text, 9))).toEqual([`Medium ${title}`]);
});

test.each([
  [
    "a bump",
    hunk("package.json", '-  "version": "1.0.0",\n+  "version": "1.1.0",\n-  "ky": "^1.0.0"\n+  "ky": "^2.0.0"', 3),
  ],
  ["a script", hunk("package.json", '+  "lint": "biome ci",\n+  "main": "dist/index.js",', 9)],
  ["a move", hunk("requirements.txt", "-Flask_Login==1") + hunk("requirements-dev.txt", "+flask-login==1")],
  ["a major version", hunk("go.mod", "-\ta.io/b v1.0.0 // indirect\n+\ta.io/b/v2 v2.0.0", 9)],
  ["a pinned commit", hunk("Gemfile", '-gem "tool"\n+gem "tool", github: "a/tool",\n+  ref: "0a1b2c3d"')],
  ["compiled requirements", hunk("requirements.txt", "+idna==3.7\n+    # via httpx")],
  ["a lock file", hunk("package-lock.json", '+  "ky": "^1.2.0",', 9)],
])("is silent on %s", async (_name, diff) => expect(await found(diff)).toEqual([]));

test("a branch is a nit where a lock file records its commit", async () => {
  const before = { Gemfile: 'gem "rack"\n', "Gemfile.lock": "GEM\n  specs:\n    rack (2.2.1)\n" };
  const report = await reviewChange(before, { Gemfile: 'gem "rack"\ngem "tool", github: "a/tool"\n' });
  expect(findingsOf(report, "new-dependency")).toMatchObject([{ severity: "Low" }]);
});
