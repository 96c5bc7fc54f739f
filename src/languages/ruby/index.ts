import { type Language, vscodeGrammar } from "../language.ts";
import type { LineReader } from "../manifests.ts";
import { companions } from "./companions.ts";
import { signs } from "./signs.ts";

function gems(): LineReader {
  return (text, next) => {
    const match = /^(?:gem|\w+\.add_(?:\w+_)?dependency)[ (]+["']([\w.-]+)["'](.*)/.exec(text);
    return match && [match[1], text.endsWith(",") ? `${match[2]} ${next}` : match[2]];
  };
}

export const ruby: Language = {
  name: "ruby",
  title: "Ruby",
  traits: {
    bareCalls: true,
    sharesFolder: true,
    looseParameters: true,
    reopensTypes: true,
    fileLocalVariable: /^[a-z_]/,
  },
  text: {
    extensions: [
      "rb",
      "rake",
      "gemspec",
      "ru",
      "jbuilder",
      "builder",
      "rsb",
      "thor",
      "podspec",
      "guardfile",
      "capfile",
      "rakefile",
      "gemfile",
    ],
    interpreter: /\bruby\b/,
    highlighter: "ruby",
    signs,
    companions,
    credentialCalls: [
      [/JWT\.(?:en|de)code/, "signing", 1],
      [/Message(?:Verifier|Encryptor)\.new/, "signing", 0],
      [/HMAC\.(?:hex|base64)?digest/, "key", 1],
      [/basic_auth|Aws::Credentials\.new/, "password", 1],
      [/Mysql\.(?:new|real_connect)/, "password", 2],
      [/(?:strict_)?encode64/, "login", 0],
    ],
    paths: {
      application: /^config\/application\.rb$/,
      test: /_(spec|test)\.rb$|(^|\/)test_[^/]*\.rb$/,
      shipped: /(^|\/)app\/(controllers|models|jobs|mailers|helpers|services|channels|views)\/.*\.e?rb$/,
      generated: /_pb\.rb$/,
      installed: /(^|\/)vendor\/(bundle|cache)\//,
      script: /(^|\/)Rakefile$|\.rake$/,
      moduleConfig: /[^/]\.gemspec$/,
      packageRoot: /\.gemspec$/,
    },
    linterConfigs: [".rubocop.yml"],
    packages: {
      name: "gem",
      manifests: [[/(^|\/)Gemfile$|\.gemspec$/, gems]],
      locks: [
        {
          name: "Gemfile.lock",
          of: "Gemfile",
          entry: (name) => `^ {4}${name} \\(([^)]+)|^  ${name}()(?: \\(.*\\))?!$`,
          request: (name) => `^DEPENDENCIES\\r?\\n(?: {2}[^\\n]*\\n)*? {2}${name}(?![\\w.-])`,
          pinsBareVersions: true,
          command: "bundle install",
        },
      ],
      famous: "nokogiri devise sidekiq rubocop bundler activesupport activerecord rest-client faraday capybara",
    },
  },
  syntax: { grammar: vscodeGrammar("ruby"), load: async () => (await import("./syntax.ts")).syntax },
  hosts: [
    {
      name: "erb",
      extensions: ["erb"],
      traits: { isTemplate: true, helperPaths: /(^|\/)(helpers|controllers|components)\// },
      load: async () => (await import("./erb.ts")).readErb,
    },
  ],
  graph: async () => (await import("./modules.ts")).RubyModules,
  imports: async () => (await import("./imports.ts")).RubyImports,
  flow: async () => (await import("./flow.ts")).flow,
};
