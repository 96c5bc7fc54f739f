import type { Language } from "../language.ts";

export const swift: Language = {
  name: "swift",
  title: "Swift",
  traits: { sharesFolder: true, namedArguments: true, typedSignatures: true },
  text: {
    extensions: ["swift"],
    highlighter: "swift",
    signs: {
      test: [
        /^(@testable )?import (XCT\w+|\w*Testing|Quick|Nimble)\b|^@testable /m,
        /\bfunc test\w*\(|@Test\b|: XCTestCase\b/,
        /\bXCTAssert\w*\(|#expect\(/,
      ],
      serves: /\b(req|request): Request\b|\breq\.(query|parameters|content)\b/,
    },
    paths: {
      test: /[a-z\d](Tests?|Spec)\.swift$/,
      generated: /\.(pb|grpc|generated)\.swift$/,
      installed: /(^|\/)(Pods|Carthage\/Checkouts)\//,
      lockFile: /(^|\/)Package\.resolved$/,
      script: /(^|\/)Package(@swift-[\d.]+)?\.swift$/,
      packageRoot: /^Package\.swift$/,
    },
    linterConfigs: [".swiftlint.yml"],
  },
  syntax: {
    grammar: "@repomix/tree-sitter-wasms/out/tree-sitter-swift.wasm",
    load: async () => (await import("./syntax.ts")).syntax,
  },
  flow: async () => (await import("./flow.ts")).flow,
};
