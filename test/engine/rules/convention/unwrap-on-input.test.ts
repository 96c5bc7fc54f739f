import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";
import { rs } from "../in-function.ts";

ruleCases("unwrap-on-input", {
  faulty: [
    ["parsing", ...rs("»let id: u32 = given.id.parse().unwrap();\nOk(())"), { severity: "Medium" }],
    ["a file", ...rs("»let text = std::fs::read_to_string(given.path).unwrap();\nOk(())")],
    ["the environment", ...rs('»let url = env::var("URL").expect("set");\nOk(())'), { severity: "Low" }],
  ],
  safe: [
    ["fixed text and locks", ...rs('let ip: IpAddr = "::1".parse().unwrap();\ngiven.lock().unwrap();\nOk(())')],
    ["start-up", "src/main.rs", 'fn main() { env::var("URL").expect("URL must be set"); }'],
    ["a test", "src/a.rs", "#[test]\nfn reads() { text().parse::<u8>().unwrap(); }"],
  ],
});

test.each([
  ["impl Order {", [31]],
  ["mod tests {", []],
])("a hunk under `%s` is reported at %j", async (heading, lines) => {
  const diff = hunk("src/a.rs", "     start();\n+    let id: u32 = text.parse().unwrap();\n     finish(id);", 30);
  expect(linesReported(await review(diff.replace(" @@\n", ` @@ ${heading}\n`)), "unwrap-on-input")).toEqual(lines);
});
