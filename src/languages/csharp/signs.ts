import type { RoleSigns } from "../language.ts";

export const signs: RoleSigns = {
  test: [
    /^(global )?using (static )?(Xunit|NUnit|Moq|NSubstitute|Shouldly|FluentAssertions|Microsoft\.VisualStudio\.TestTools)\b/m,
    /^[ \t]*\[(Fact|Theory|Test|TestCase|TestMethod|TestFixture|TestClass|SetUp)\b/m,
    /\bAssert\.\w+[(<]|\.Should\w*\(/,
  ],
  serves:
    /\[(Http(Get|Post|Put|Patch|Delete|Trigger)|Route|ApiController|From(Query|Body|Route|Form|Header))\b|: ?(Controller(Base)?|PageModel|Hub)\b|\b[rR]eq(uest)?(\.(Query\w*|Form|Headers|Cookies|Body|Params|RouteValues)\b|\[)|\.Map(Get|Post|Put|Patch|Delete)\(/,
};
