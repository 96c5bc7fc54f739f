import { type Language, vscodeGrammar } from "../language.ts";
import { requirement, toml, tomlEntry } from "../manifests.ts";
import { companions } from "./companions.ts";
import { signs } from "./signs.ts";

export const python: Language = {
  name: "python",
  title: "Python",
  traits: {
    namedArguments: true,
    keywordsComeLast: true,
    unpacksStrictly: true,
    docsInBody: true,
    exportList: /^__all__\b[^=\n]*=\s*[[(]([^\])]*)/m,
  },
  text: {
    extensions: ["py", "pyi", "pyw", "wsgi"],
    interpreter: /\b((python|pypy)[\d.]*|uv run)\b/,
    highlighter: "python",
    signs,
    companions,
    credentialCalls: [
      [/jwt\.(?:en|de)code/, "signing", 1],
      [/URLSafe(?:Timed)?Serializer|TimestampSigner/, "signing", 0],
      [
        /hmac\.(?:new|digest|HMAC)|(?:AES|DES3?|Blowfish|HMAC)\.new|algorithms\.AES|Fernet|AESGCM|ChaCha20Poly1305/,
        "key",
        0,
      ],
      [
        /(?:http_|basic_)?auth ?=|(?:HTTP)?(?:Basic|Digest|Proxy|Ntlm)Auth|basic_auth|\.login|simple_bind_s/,
        "password",
        1,
      ],
      [/(?:pymysql|MySQLdb|pymssql)\.connect|FTP(?:_TLS)?/, "password", 2],
      [/(?:cx_Oracle|oracledb)\.connect/, "password", 1],
      [/b64encode/, "login", 0],
    ],
    paths: {
      application: /^manage\.py$/,
      test: /(^|\/)(test_[^/]*|[^/]*_test|tests?|conftest)\.py$/,
      plainTest: /(^|\/)conftest\.py$/,
      generated: /_pb2(_grpc)?\.pyi?$/,
      installed: /(^|\/)[lL]ib(64)?\/(python[\d.]+\/)?site-packages\//,
      script: /(^|\/)(setup|noxfile|fabfile)\.py$/,
      settings: /^(Pipfile|requirements.*\.txt)$/,
      moduleConfig: /(^|\/)(pyproject\.toml|setup\.py)$/,
      packageRoot: /^pyproject\.toml$/,
    },
    linterConfigs: ["pyproject.toml", "ruff.toml", ".ruff.toml", ".flake8", "setup.cfg", ".pylintrc"],
    packages: {
      name: "pypi",
      locks: [
        {
          name: "uv.lock",
          of: "pyproject.toml",
          entry: tomlEntry,
          request: (name) =>
            `^source = \\{ \\w+ = "\\." \\}\\r?\\n(?:(?!\\[\\[)[^\\n]*\\n)*?[^\\n]*\\{ name = "${name}"`,
          command: "uv lock",
        },
        { name: "poetry.lock", of: "pyproject.toml", entry: tomlEntry, command: "poetry lock" },
        { name: "pdm.lock", of: "pyproject.toml", entry: tomlEntry, command: "pdm lock" },
      ],
      manifests: [
        [/(^|\/)(requirements\/[^/]+|[^/]*requirements[^/]*)\.(txt|in)$/, () => requirement],
        [/(^|\/)pyproject\.toml$/, toml],
      ],
      famous:
        "requests urllib3 numpy pandas django setuptools python-dateutil beautifulsoup4 matplotlib cryptography sqlalchemy pillow pyyaml colorama tensorflow scikit-learn selenium fastapi pydantic pytest psycopg2",
    },
  },
  syntax: { grammar: vscodeGrammar("python"), load: async () => (await import("./syntax.ts")).syntax },
  hosts: [
    {
      name: "jinja",
      extensions: ["html", "htm", "jinja", "jinja2", "j2"],
      paths: /(^|\/)(templates|jinja2)\/.*\.html?$|\.j(inja2?|2)$/,
      traits: {
        isTemplate: true,
        helperPaths: /templatetags\/|filters?\b|jinja|templat|(^|\/)(app|__init__|helpers|utils)\.py$/,
      },
      load: async () => (await import("./regions.ts")).readJinja,
    },
    {
      name: "notebook",
      extensions: ["ipynb"],
      traits: { isDocument: true },
      load: async () => (await import("./regions.ts")).readNotebook,
    },
  ],
  graph: async () => (await import("./modules.ts")).PythonModules,
  imports: async () => (await import("./imports.ts")).PythonImports,
  flow: async () => (await import("./flow.ts")).flow,
};
