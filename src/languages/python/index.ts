import { type Language, vscodeGrammar } from "../language.ts";
import { requirement, toml } from "../manifests.ts";
import { signs } from "./signs.ts";

export const python: Language = {
  name: "python",
  title: "Python",
  traits: { namedArguments: true, docsInBody: true, exportList: /^__all__\b[^=\n]*=\s*[[(]([^\])]*)/m },
  text: {
    extensions: ["py", "pyi"],
    interpreter: /\bpython[\d.]*\b/,
    highlighter: "python",
    signs,
    paths: {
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
      manifests: [
        [/(^|\/)(requirements\/[^/]+|[^/]*requirements[^/]*)\.(txt|in)$/, () => requirement],
        [/(^|\/)pyproject\.toml$/, toml],
      ],
      famous:
        "requests urllib3 numpy pandas django setuptools python-dateutil beautifulsoup4 matplotlib cryptography sqlalchemy pillow pyyaml colorama tensorflow scikit-learn selenium fastapi pydantic pytest psycopg2",
    },
  },
  syntax: { grammar: vscodeGrammar("python"), load: async () => (await import("./syntax.ts")).syntax },
  graph: async () => (await import("./modules.ts")).PythonModules,
  flow: async () => (await import("./flow.ts")).flow,
};
