import { type Language, vscodeGrammar } from "../language.ts";
import { json } from "../manifests.ts";
import { companions } from "./companions.ts";
import { signs } from "./signs.ts";

export const php: Language = {
  name: "php",
  title: "PHP",
  traits: {
    sharesFolder: true,
    namedArguments: true,
    keywordsComeLast: true,
    restTakesKeywords: true,
    lazyImports: true,
  },
  text: {
    extensions: ["php", "phtml", "php3", "php4", "php5", "php7", "php8"],
    opening: /^\s*<\?php\b/,
    interpreter: /\bphp\b/,
    highlighter: "php",
    signs,
    companions,
    credentialCalls: [
      [/JWT::(?:en|de)code/, "signing", 1],
      [/new Key|InMemory::plainText/, "signing", 0],
      [/hash_hmac|openssl_(?:en|de)crypt|sodium_crypto_secretbox(?:_open)?/, "key", 2],
      [/new \\?(?:PDO|mysqli)|mysqli?_p?connect|ftp_login|ldap_bind|ssh2_auth_password|imap_open/, "password", 2],
      [/with(?:Basic|Digest)Auth|oci_connect|auth['"] ?=>/, "password", 1],
      [/base64_encode/, "login", 0],
    ],
    paths: {
      generated: /(^|\/)(_ide_helper\w*|\.phpstorm\.meta)\.php$/,
      application: /^artisan$/,
      test: /[a-z\d](Test|Cest|Spec)\.php$/,
      shipped: /(^|\/)app\/Http\/.*\.php$/,
      installed: /^vendor\/(autoload\.php$|composer\/)/,
      settings: /^composer\.jsonc?$/,
      moduleConfig: /(^|\/)composer\.json$/,
      packageRoot: /^composer\.json$/,
    },
    linterConfigs: ["phpcs.xml", "phpmd.xml"],
    packages: {
      name: "composer",
      manifests: [[/(^|\/)composer\.json$/, json]],
      locks: [
        {
          name: "composer.lock",
          of: "composer.json",
          entry: (name) => `"name": "${name}",\\s+"version": "([^"]+)"`,
          pinsBareVersions: true,
          command: "composer update --minimal-changes",
        },
      ],
      famous: "guzzlehttp/guzzle monolog/monolog laravel/framework symfony/console phpunit/phpunit",
    },
  },
  syntax: { grammar: vscodeGrammar("php"), load: async () => (await import("./syntax.ts")).syntax },
  hosts: [
    {
      name: "blade",
      extensions: ["php"],
      paths: /\.blade\.php$/,
      traits: { isTemplate: true },
      load: async () => (await import("./regions.ts")).readBlade,
    },
    {
      name: "twig",
      extensions: ["twig"],
      traits: { isTemplate: true },
      load: async () => (await import("./regions.ts")).readTwig,
    },
  ],
  graph: async () => (await import("./modules.ts")).PhpModules,
  imports: async () => (await import("./imports.ts")).PhpImports,
  flow: async () => (await import("./flow.ts")).flow,
};
