import { type Language, vscodeGrammar } from "../language.ts";
import { toml, tomlEntry } from "../manifests.ts";
import { signs } from "./signs.ts";

export const rust: Language = {
  name: "rust",
  title: "Rust",
  traits: { inlineTestModule: /^tests?$/, typedSignatures: true, platformTwins: true, macrosDefineNames: true },
  text: {
    extensions: ["rs"],
    highlighter: "rust",
    signs,
    credentialCalls: [
      [/(?:En|De)codingKey::from_(?:base64_)?secret|HS\d{3}Key::from_bytes/, "signing", 0],
      [/new_from_slice|Key(?:::<\w{1,20}>)?::from_slice|new_varkey/, "key", 0],
      [/hmac::Key::new|UnboundKey::new/, "key", 1],
      [/Credentials::new/, "password", 1],
    ],
    paths: {
      test: /(^|[/_])tests?\.rs$/,
      script: /(^|\/)build\.rs$/,
      moduleConfig: /(^|\/)Cargo\.toml$/,
      packageRoot: /^Cargo\.toml$/,
    },
    linterConfigs: ["Cargo.toml"],
    packages: {
      name: "cargo",
      manifests: [[/(^|\/)Cargo\.toml$/, toml]],
      locks: [{ name: "Cargo.lock", of: "Cargo.toml", entry: tomlEntry, command: "cargo check" }],
      famous: "serde-json tokio reqwest anyhow thiserror chrono rust-decimal tracing lazy-static",
    },
  },
  syntax: { grammar: vscodeGrammar("rust"), load: async () => (await import("./syntax.ts")).syntax },
  graph: async () => (await import("./modules.ts")).RustModules,
  flow: async () => (await import("./flow.ts")).flow,
};
