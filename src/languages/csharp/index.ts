import { type Language, vscodeGrammar } from "../language.ts";
import { matching } from "../manifests.ts";
import { signs } from "./signs.ts";

export const csharp: Language = {
  name: "csharp",
  title: "C#",
  traits: { sharesFolder: true, namedArguments: true, typedSignatures: true, partialClasses: true },
  text: {
    extensions: ["cs", "csx"],
    highlighter: "csharp",
    signs,
    credentialCalls: [
      [/SymmetricSecurityKey/, "signing", 0],
      [/new HMAC(?:SHA\d+|MD5)|new AesGcm|Create(?:En|De)cryptor|Rfc2898DeriveBytes/, "key", 0],
      [
        /NetworkCredential|BasicAWSCredentials|HttpBasicAuthenticator|StorageSharedKeyCredential|new X509Certificate2|\.Authenticate(?:Async)?/,
        "password",
        1,
      ],
      [/ClientSecretCredential/, "password", 2],
      [/AzureKeyCredential/, "key", 0],
      [/ToBase64String/, "login", 0],
    ],
    paths: {
      application: /^(src\/)?[^/]+\/Properties\/launchSettings\.json$/,
      test: /[a-z\d](Tests?|IT|Specs?)\.cs$/,
      testFolder: /\w\.(Unit|Integration|Functional)?(Tests|Specs)$|[./](Unit|Integration|Functional)Tests?$/,
      generated: /\.(g|g\.i|[dD]esigner)\.cs$|ModelSnapshot\.cs$/,
      lockFile: /(^|\/)packages\.lock\.json$/,
      settings: /\.(csproj|props|sln)$/i,
      moduleConfig: /[^/]\.csproj$/,
      packageRoot: /\.csproj$/,
    },
    packages: {
      name: "nuget",
      manifests: [
        [
          /\.[cf]sproj$|(^|\/)Directory\.(Packages|Build)\.props$/,
          matching(/<Package(?:Reference|Version) +Include="([^"]+)"(.*)/),
        ],
      ],
      famous: "newtonsoft.json serilog automapper fluentvalidation microsoft.entityframeworkcore",
    },
  },
  syntax: { grammar: vscodeGrammar("c-sharp"), load: async () => (await import("./syntax.ts")).syntax },
  hosts: [
    {
      name: "razor",
      extensions: ["cshtml", "razor"],
      traits: { isTemplate: true, helperPaths: /\.razor\.cs$/ },
      load: async () => (await import("./razor.ts")).readRazor,
    },
  ],
  graph: async () => (await import("./modules.ts")).CSharpModules,
  flow: async () => (await import("./flow.ts")).flow,
};
