import { captured, type RoleSigns } from "../language.ts";

const TEST_PATHS = /^testpaths ?= ?(\[[^\]]{0,500}|.*)/gm;

/** `..a.b` gives `../a/b`. */
function pathOf(module: string): string {
  const names = module.replace(/^\.+/, "");
  const dots = module.length - names.length;
  return (dots === 0 ? "" : `./${"../".repeat(dots - 1)}`) + names.replaceAll(".", "/");
}

function imports(text: string): string[] {
  const members = [...text.matchAll(/^[ \t]*from ([\w.]+) import (\([^)]{0,2000}|.*)/gm)].flatMap(
    ([, from = "", names = ""]) => [
      pathOf(from),
      ...(names.match(/\w+/g) ?? []).map((name) => `${pathOf(from)}/${name}`),
    ],
  );
  return [
    ...members,
    ...captured(text, /(?:^[ \t]*import |\b(?:include|import_module|__import__)\(["'])([\w.]+)/gm).map(pathOf),
  ];
}

export const signs: RoleSigns = {
  test: [
    /^[ \t]*(import|from) (pytest|unittest|hypothesis|mock|factory|(django|rest_framework)\.test|\w+\.testclient)\b|^[ \t]*@pytest\./m,
    /^[ \t]*((async )?def test_?\w*\(|class (Test\w*|\w+\([\w.]*TestCase\)))/m,
    /^[ \t]*assert\b|\bself\.assert\w+\(/m,
  ],
  serves:
    /\breq(uest)?\.(args|form|values|json|get_json|data|files|cookies|headers|GET|POST|FILES|META|body|query\w*|path_params|match_info|params)\b|^[ \t]*@\w+\.(route|get|post|put|delete|websocket|task)\b|\bdef \w+\((self, )?(request|event, context)\b|\bself\.get_argument\(|\b\w*RequestHandler\b|^urlpatterns\b/m,
  imports,
  testSettings: {
    "pyproject.toml": TEST_PATHS,
    "pytest.ini": TEST_PATHS,
    "setup.cfg": TEST_PATHS,
    "tox.ini": TEST_PATHS,
  },
};
