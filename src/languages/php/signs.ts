import { captured, type RoleSigns } from "../language.ts";

export const signs: RoleSigns = {
  test: [
    /^use (PHPUnit|Tests|Mockery|Codeception|PhpSpec)\b|\bextends [\w\\]*TestCase\b/m,
    /\bfunction test\w*\(|^(it|test|describe)\(['"]|#\[Test\]|@test\b/m,
    /(->|::)assert[A-Z]\w*\(|\bexpect\(/,
  ],
  serves:
    /\$_(GET|POST|REQUEST|COOKIE|FILES|SERVER)\b|php:\/\/input|\$req(uest)?->|\brequest\(|\b(Route|Request|Input)::|\bextends \w*Controller\b|#\[Route\b|\bfilter_input\(/,
  imports: (text) => [
    ...captured(text, /^use \\?([\w\\]+)/gm).map((name) => name.replaceAll("\\", "/")),
    ...captured(text, /\b(?:require|include)(?:_once)?\b[^'";\n]{0,60}['"]([^'"\n]{1,200})['"]/g).map(
      (path) => `./${path}`,
    ),
  ],
  testSettings: Object.fromEntries(
    ["phpunit.xml", "phpunit.xml.dist"].map((name) => [
      name,
      /<testsuite\b[^>]{0,200}>\s*<directory[^>]{0,200}>([^<]+)/g,
    ]),
  ),
};
