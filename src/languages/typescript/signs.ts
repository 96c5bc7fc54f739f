import { captured, type RoleSigns } from "../language.ts";

const TEST_FOLDERS = /\b(?:testDir|testMatch|include)["']?: ?(\[[^\]]{0,500}|.*)/g;

export const signs: RoleSigns = {
  test: [
    /\b(from |require\(|import )["'](vitest|(node|bun):test|mocha|chai|ava|tape?|uvu|sinon|supertest|msw|@jest\/|@playwright\/test|@testing-library\/|@std\/(assert|testing))/,
    /^[ \t]*([xf]?(describe|it|test|suite)|Deno\.test|(before|after)(Each|All))(\.\w+){0,3}\(/m,
    /\b(expect(TypeOf)?|assert\w*(\.\w+)?|(cy|jest|vi)\.\w+)[(<]/,
  ],
  serves:
    /\b(req|request|ctx)\??\.(query|body|params?|headers?|cookies|url|nextUrl|json|formData|payload|request)\b|\} = (req|request)\b|\((req|request)\b[^()\n]{0,80}, ?(res|response|reply)\b|\b(app|router|server|fastify)\.(get|post|put|patch|delete|all|use|listen)\(|\b(createServer|(Deno|Bun)\.serve)\(|@(Controller|Query|Body|Param)\(|\bfunction (GET|POST|PUT|PATCH|DELETE)\b|\bevent\.(body|Records|\w+Parameters)\b|\blocation\.(search|hash)\b|\.on\(["'](message|connection)["']/,
  imports: (text) =>
    captured(text, /\b(?:from|import|require)[ (]{0,2}["'`]([^"'`\n]{1,200})["'`]/g).map((name) =>
      name.replace(/^[@~#$]\/|^[#$]/, ""),
    ),
  testSettings: Object.fromEntries(
    ["playwright.config.ts", "playwright.config.js", "vitest.config.ts", "jest.config.js"].map((name) => [
      name,
      TEST_FOLDERS,
    ]),
  ),
};
