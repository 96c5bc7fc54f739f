import { expect } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";

const npm = (dependencies, rest = {}) => `${JSON.stringify({ name: "shop", dependencies, ...rest }, null, 2)}\n`;
const npmLock = (versions) =>
  JSON.stringify(
    {
      packages: Object.fromEntries(
        Object.entries(versions).map(([name, version]) => [`node_modules/${name}`, { version }]),
      ),
    },
    null,
    2,
  );
const pnpm = (range) =>
  `importers:\n  .:\n    dependencies:\n      '@a/zod':\n        specifier: ${range}\n        version: 4.1.0\n`;
const NPM = { "package.json": npm({ ky: "^1.0.0" }), "package-lock.json": npmLock({ ky: "1.4.0" }) };
const PNPM = { "package.json": npm({ "@a/zod": "^4.0.0" }), "pnpm-lock.yaml": pnpm("^4.0.0") };
const YARN = { "package.json": npm({ ky: "^1.0.0" }), "yarn.lock": 'ky@^1.0.0, ky@^1.2.0:\n  version "1.4.0"\n' };
const project = (...listed) =>
  `[project]\nname = "shop"\ndependencies = [\n${listed.map((one) => `  "${one}",\n`).join("")}]\n`;
const UV = {
  "pyproject.toml": project("Typing_Extensions>=4"),
  "uv.lock": '[[package]]\nname = "typing-extensions"\nversion = "4.9.0"\n',
};
const GEMS = { Gemfile: 'gem "rack", "~> 2.0"\n', "Gemfile.lock": "GEM\n  specs:\n    rack (2.2.1)\n" };
const goMod = (version) => `module shop\n\nrequire example.com/pets/v2 ${version}\n`;
const GO = {
  "go.mod": goMod("v2.0.0"),
  "go.sum": "example.com/pets/v2 v2.0.0 h1:a=\nexample.com/pets/v2 v2.1.0/go.mod h1:b=\n",
};
const composer = (range) => `{\n  "require": {\n    "a/b": "${range}"\n  }\n}\n`;
const cargo = (range) => `[dependencies]\nserde = { version = "${range}", features = ["derive"] }\n`;
const CARGO = { "Cargo.toml": cargo("1.0"), "Cargo.lock": '[[package]]\nname = "serde"\nversion = "1.0.9"\n' };
const edit = (...manifest) => ({ "package.json": npm(...manifest) });
const at = (file) => ({ file, severity: "Medium" });

changeCases("lock-file-drift", {
  faulty: [
    [
      "a package that npm has not locked",
      NPM,
      edit({ ky: "^1.0.0", zod: "^4.0.0" }),
      { line: 5, suggested_fix: expect.stringContaining("npm install") },
    ],
    ["a floor above the locked version", NPM, edit({ ky: "^1.5.0" }), at("package.json")],
    ["an older major version", NPM, edit({ ky: "^0.9.0" }), at("package.json")],
    ["another range than pnpm's", PNPM, edit({ "@a/zod": "^4.1.0" }), at("package.json")],
    ["another range than Yarn's", YARN, edit({ ky: "^1.3.0" }), at("package.json")],
    [
      "a workspace's package",
      { ...NPM, "web/package.json": npm({ ky: "^1.0.0" }) },
      { "web/package.json": npm({ ky: "^1.0.0", zod: "4.0.0" }) },
      at("web/package.json"),
    ],
    ["a new requirement", UV, { "pyproject.toml": project("Typing_Extensions>=4", "httpx") }, at("pyproject.toml")],
    ["a gem's next major version", GEMS, { Gemfile: 'gem "rack", "~> 3.0"\n' }, at("Gemfile")],
    ["a module with no checksum", GO, { "go.mod": goMod("v2.2.0") }, at("go.mod")],
    ["a newer crate", CARGO, { "Cargo.toml": cargo("1.1") }, at("Cargo.toml")],
    [
      "a newer Composer package",
      { "composer.json": composer("^1.0"), "composer.lock": '"name": "a/b",\n"version": "v1.2.0"\n' },
      { "composer.json": composer("^2.0") },
      at("composer.json"),
    ],
  ],
  safe: [
    ["a gem for another platform", GEMS, { Gemfile: `${GEMS.Gemfile}gem "tzinfo-data", platforms: %i[windows]\n` }],

    ["a range that the locked version fits", NPM, edit({ ky: "^1.2.0" })],
    ["a range that Yarn has", YARN, edit({ ky: "^1.2.0" })],
    ["both files changed", PNPM, { ...edit({ "@a/zod": "^4.1.0" }), "pnpm-lock.yaml": pnpm("^4.1.0") }],
    ["a peer", NPM, edit({ ky: "^1.0.0" }, { peerDependencies: { react: "^19.0.0" } })],
    ["a sibling package", { ...YARN, "ui/package.json": '{ "name": "ui" }\n' }, edit({ ky: "^1.0.0", ui: "^1.0.0" })],
    ["a project with no lock file", edit({ ky: "^1.0.0" }), edit({ ky: "^2.0.0" })],
    [
      "a folder that the lock file is not for",
      { ...NPM, "docs/package.json": npm({ vite: "^5.0.0" }) },
      { "docs/package.json": npm({ vite: "^5.0.0", zod: "4.0.0" }) },
    ],
    ["an abandoned second lock file", { ...NPM, ...YARN }, edit({ ky: "^1.3.0" })],
    ["a name that is spelt another way", UV, { "pyproject.toml": project("Typing_Extensions>=4.5") }],
    ["a crate that fits", CARGO, { "Cargo.toml": cargo("1.0.5") }],
    ["a module with its checksum", GO, { "go.mod": goMod("v2.1.0") }],
  ],
});

const BOTH = { ky: "^1.0.0", zod: "^4.0.0" };
const npmAsking = (dependencies) =>
  JSON.stringify({ packages: { "": { dependencies }, "node_modules/ky": { dependencies: BOTH } } }, null, 2);
const asking = (dependencies) => ({ ...edit(BOTH), "package-lock.json": npmAsking(dependencies) });
const RAKE = {
  Gemfile: 'gem "rack"\ngem "rake"\n',
  "Gemfile.lock": "GEM\n  specs:\n    rake (13.0.0)\n\nDEPENDENCIES\n  rack\n  rake\n",
};
const uvAsking =
  '[[package]]\nname = "shop"\nsource = { virtual = "." }\ndependencies = [\n    { name = "httpx" },\n]\n';
const WITHOUT = edit({ ky: "^1.0.0" });

changeCases("lock-file-drift", {
  faulty: [
    ["a removed package that npm keeps", asking(BOTH), WITHOUT, { title: "`package-lock.json` still asks for `zod`" }],
    ["a removed package that pnpm keeps", PNPM, edit({}), at("package.json")],
    ["a removed gem", RAKE, { Gemfile: 'gem "rack"\n' }, at("Gemfile")],
    [
      "a removed requirement",
      { "pyproject.toml": project("anyio", "httpx"), "uv.lock": uvAsking },
      { "pyproject.toml": project("anyio") },
      at("pyproject.toml"),
    ],
  ],
  safe: [
    ["a removed package that another one needs", asking({ ky: "^1.0.0" }), WITHOUT],
    [
      "a package that moves to another section",
      asking(BOTH),
      edit({ ky: "^1.0.0" }, { devDependencies: { zod: "^4.0.0" } }),
    ],
    [
      "a gem that moves to the gemspec",
      RAKE,
      { Gemfile: 'gem "rack"\ngemspec\n', "a.gemspec": 's.add_development_dependency "rake"\n' },
    ],
  ],
});
