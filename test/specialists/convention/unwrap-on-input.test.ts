import { ruleCases } from "../../support/rule-cases.ts";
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
