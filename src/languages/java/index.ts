import { type Language, vscodeGrammar } from "../language.ts";
import { type LineReader, matching } from "../manifests.ts";
import { signs } from "./signs.ts";

function pom(): LineReader {
  let element = "";
  return (text) => {
    element = /<(dependency|exclusion|plugin|parent|project|\/dependency)\b/.exec(text)?.[1] ?? element;
    return element === "dependency" ? [/<artifactId>([^<]+)</.exec(text)?.[1], ""] : null;
  };
}

export const java: Language = {
  name: "java",
  title: "Java",
  traits: { sharesFolder: true, annotationsBindNames: true, typedSignatures: true },
  text: {
    extensions: ["java"],
    highlighter: "java",
    signs,
    credentialCalls: [
      [/Algorithm\.HMAC\d+|hmacShaKeyFor|setSigningKey|MACSigner|MACVerifier/, "signing", 0],
      [/signWith/, "signing", 1],
      [/SecretKeySpec|DESKeySpec|PBEKeySpec/, "key", 0],
      [/getConnection|DriverManagerDataSource|JdbcConnectionPool\.create/, "password", 2],
      [
        /PasswordAuthentication|UsernamePasswordCredentials|Credentials\.basic|[bB]asicAuth(?:entication)?|setBasicAuth|BasicAWSCredentials|AwsBasicCredentials\.create|AuthTokens\.basic|(?:[kK]ey[sS]tore|ks)\.load/,
        "password",
        1,
      ],
      [/MongoCredential\.create\w{0,12}Credential/, "password", 2],
    ],
    paths: {
      test: /[a-z\d](Tests?|IT|Spec)\.java$/,
      testOnly:
        /^(?!(.*\/)?src\/main\/)(.*\/)?src\/(test|it|testFixtures|[a-z]+Test)\/(java|kotlin|groovy|scala|resources)\//,
      shipped: /(^|\/)src\/main\/(java|kotlin|groovy|scala|resources|webapp)\//,
      generated: /(Grpc|OuterClass)\.java$|(^|\/)generated-sources\//,
      settings: /\.(gradle|kts)$|^pom\.xml$/i,
      moduleConfig: /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/,
      packageRoot: /^pom\.xml$/,
    },
    linterConfigs: ["checkstyle.xml", "pmd.xml"],
    packages: {
      name: "maven",
      manifests: [
        [/(^|\/)pom\.xml$/, pom],
        [
          /\.gradle(\.kts)?$/,
          matching(/^\w*(?:[iI]mplementation|[aA]pi|Only|Processor|kapt)[ (]+["']([\w.-]+:[\w.-]+):?([^"']*)/),
        ],
      ],
    },
  },
  syntax: { grammar: vscodeGrammar("java"), load: async () => (await import("./syntax.ts")).syntax },
  graph: async () => (await import("./modules.ts")).JavaModules,
  flow: async () => (await import("./flow.ts")).flow,
};
