import { type Language, vscodeGrammar } from "../language.ts";
import { matching } from "../manifests.ts";
import { signs } from "./signs.ts";

export const go: Language = {
  name: "go",
  title: "Go",
  traits: {
    sharesFolder: true,
    unpacksStrictly: true,
    importsFolders: true,
    typedSignatures: true,
    platformTwins: true,
    interfaceMethods: /^(Read|Write|Close|String|Error|Len|Less|Swap|Unwrap|Flush|Scan|Value|(Un)?[mM]arshal\w*)/,
  },
  text: {
    extensions: ["go"],
    highlighter: "go",
    credentialCalls: [
      [/SignedString|(?:sessions\.NewCookieStore|cookie\.NewStore)/, "signing", 0],
      [/hmac\.New/, "key", 1],
      [/(?:aes|des|rc4|blowfish)\.New(?:TripleDES)?Cipher|chacha20poly1305\.NewX?/, "key", 0],
      [/SetBasicAuth|url\.UserPassword|NewStaticCredentials(?:Provider)?|NewStaticV4|neo4j\.BasicAuth/, "password", 1],
      [/smtp\.PlainAuth/, "password", 2],
      [/gomail\.NewDialer/, "password", 3],
      [/ssh\.Password/, "password", 0],
    ],
    inProse: /\b(Golang|Go(?! (to|through|ahead)))\b/,
    signs,
    paths: {
      testOnly: /_test\.go$/,
      generated: /(^|\/)(zz_generated[^/]*|wire_gen|[^/]*\.sql)\.go$/,
      installed: /(^|\/)vendor\/(modules\.txt$|[\w-]+(\.[\w-]+)*\.(com|org|io|in|net|dev|co)\/[^/]+\/)/,
      lockFile: /(^|\/)go\.(work\.)?sum$/,
      settings: /\.(mod|work)$/i,
      moduleConfig: /(^|\/)go\.mod$/,
      packageRoot: /^go\.mod$/,
    },
    linterConfigs: [".golangci.yml", ".golangci.yaml"],
    packages: {
      name: "go",
      manifests: [[/(^|\/)go\.mod$/, matching(/^(?:require )?([\w.-]+\.\w+\/\S+?)(?:[/.]v\d+)? (v\d\S*)/)]],
      locks: [
        {
          name: "go.sum",
          of: "go.mod",
          entry: (name) => `^${name}(?:[/.]v\\d+)? ([^\\s/]+)`,
          repeatsRange: true,
          command: "go mod tidy",
        },
      ],
    },
  },
  syntax: { grammar: vscodeGrammar("go"), load: async () => (await import("./syntax.ts")).syntax },
  graph: async () => (await import("./modules.ts")).GoModules,
  imports: async () => (await import("./imports.ts")).GoImports,
  flow: async () => (await import("./flow.ts")).flow,
};
