import { describe, expect, it } from "vitest";
import { PLACEHOLDER } from "../../../src/code/fragments/table.ts";
import { parserFor, unlimited } from "../../support/syntax.ts";

async function parseHunk(extension, code, { section = "", startsFile = false } = {}) {
  const budget = unlimited();
  let parses = 0;
  budget.charge = () => parses++;
  const parser = await parserFor(`a.${extension}`);
  const source = parser.fragment({ text: `${code}\n`, section, startsFile }, 10, budget);
  return { source, parses };
}

const realCalls = (source) =>
  source
    .all("call")
    .map(({ callee }) => callee)
    .filter((callee) => callee.name && source.isReal({ start: callee.end - 1, end: callee.end }))
    .sort((a, b) => a.end - b.end)
    .map((callee) => callee.name)
    .join(" ");

/** Each row: what the hunk is cut out of, the hunk, and the calls in it. */
const HUNKS = {
  ts: [
    ["callbacks", "    a();\n  });\n\n  it('b', () => {\n    c(", "a it c"],
    ["a try", "    a();\n  } catch (e) {\n    b(e);", "a b"],
    ["a try with no clause yet", "  try {\n    a();", "a"],
    ["an else", "  } else if (a()) {\n    b();", "a b"],
    ["a do loop", "    a();\n  } while (b());\n  do {", "a b"],
    ["a switch", "      a();\n      break;\n    case 2:\n      b();", "a b"],
    ["a class", "    a();\n  }\n\n  async b(c: string): Promise<void> {\n    d();", "a d"],
    ["an object", "    a: b(),\n    c() {\n      d();\n    },", "b d"],
    ["an interface", "  a?: string;\n  b(c: number): void;\n}", ""],
    ["parameters", "  a: string,\n  b = c(),\n): void {\n  d();", "c d"],
    ["the start of an arrow function", "const a = (\n  b: string,", ""],
    ["a function called where it stands", "const a = (() => {\n  b();", "b"],
    ["an import", '  a,\n  type B,\n} from "c";\nimport {\n  d,', ""],
    ["type arguments", "  A,\n  B\n> {\n  c();", "c"],
    ["a chain", "    .a()\n    .b((c) =>", "a b"],
    ["a condition's last line", "  ) {\n    a();\n  } else {", "a"],
    ["a type in a header", "function a(): Promise<{\n  b: string;", ""],
    ["a conditional", "    : a();\n  const b = c\n    ? d()", "a d"],
    ["a condition", "    a() &&\n    b\n  ) {\n    c(1 +", "a c"],
    ["a comment", " * Calls a() if it's there.\n */\nb();\n/**\n * c(", "b"],
    ["a comment with no end in view", " * a();\n * b();", ""],
    ["a template", "  select count(*) from ${a()}\n`;\nb(`\n  ${c(", "a b c"],
    ["a tagged template's last line", "  `('a', () => {\n    b();\n  });", "b"],
    ["a template with no end in view", "You are a careful reader, who calls a() first.", ""],
    ["code with brackets in literals", "  a(/[(']/, '}', \"{\"); // )\n  b(/>/);", "a b"],
  ],
  tsx: [
    ["children", "      It's {a()} (new)\n    </p>\n    <B c={d()}>\n      {e.map((f) => (", "a B d map"],
    ["attributes", '      a="b"\n      c={d()}\n    >\n      <E\n        f={() => {', "d E"],
    ["an attribute's function", "        a();\n      }}\n    />\n  );\n}", "a"],
  ],
  js: [["declarations with leading commas", "  , a = b('c')\n  , d = e();", "b e"]],
  py: [
    ["nested blocks", "            a()\n        b()\n\n    def c(self):", "a b"],
    ["a try", "        a()\n    except E:\n        b()\n    finally:", "a b"],
    ["a try with no clause yet", "    try:\n        if a():", "a"],
    ["a clause", "    elif a():\n        b()\n    else:", "a b"],
    ["a match", "            a()\n        case B():\n            c()", "a c"],
    ["arguments", "        a=b(),\n    )\n    c(d, [", "b c"],
    ["parameters", "    a: int = 1,\n    *,\n    b: str,\n) -> None:\n    c()", "c"],
    ["a dict", '        "a": b(),\n        "c": 1,', "b"],
    ["a decorator", "@a.b('/')", "b"],
    ["a docstring", '    Call a() when it\'s time.\n    """\n    b()\n\ndef c():\n    """Uses d()', "b"],
    ["a docstring's last line", '    """\n    a = b()\n    return c()', "b c"],
    ["a string's last line", '""".format(\n    a(),\n)', "format a"],
    ["a docstring's first line", '    """\n    Runs the thing with a().', ""],
    ["a docstring with no end in view", "    :param a: passed on to\n        b(a)", ""],
    ["blocks indented with tabs", "\t\ta()\n\texcept E:\n\t\tb()", "a b"],
  ],
  go: [
    ["two functions", "\treturn a()\n}\n\nfunc b() {\n\tif c() {", "a c"],
    ["a switch", "\t\ta()\n\tcase 2:\n\t\tb()\n\t}", "a b"],
    ["a select", "\tcase a := <-b:\n\t\tc(a)", "c"],
    ["a struct", '\tA string `json:"a"`\n\tB []int\n}', ""],
    ["imports", '\t"fmt"\n\ta "b/c"\n)', ""],
    ["a table of cases", "\t\ta int\n\t}{\n\t\t{a: b()},", "b"],
    ["a deferred function", "\t\ta()\n\t}()\n\tgo func() {", "a"],
    ["a raw string", "\t\tselect count(*) from the table\n\t`)\n\ta()", "a"],
  ],
  java: [
    ["two methods", "    a();\n  }\n\n  @Override\n  public void b() {\n    c(d,", "a c"],
    ["a try", "      a();\n    } catch (E e) {\n      b();", "a b"],
    ["parameters", "      int a, String b)\n      throws E {\n    c();", "c"],
    ["an annotation", "  }\n\n  @Test", ""],
    ["a chain", "        .a()\n        .b();\n    int c =", "a b"],
    ["a switch", "      case 1:\n        a();", "a"],
    ["a constructor", "    this(a());\n  }", "this a"],
    ["a comment", "   * Uses a().\n   */\n  void b() {", ""],
  ],
  cs: [
    ["braces on their own lines", "    {\n        A();\n    }\n    public void B()", "A"],
    ["a try", "        }\n        catch (E e)\n        {\n            A();", "A"],
    ["an initializer", "            A = B(),\n            C = 1\n        };", "B"],
    ["an expression body", "        A();\n    public int B => C();\n    public int D { get; set; }", "A C"],
    ["an extension method", "    public static int A(this Thing thing) => B();", "B"],
    ["a verbatim string", '        A(@"c:\\ ""(""");\n        B(@"', "A B"],
  ],
  php: [
    ["two methods", "        a();\n    }\n\n    public function b()\n    {\n        $c = d([", "a d"],
    ["a try", "        } catch (E $e) {\n            a($e);", "a"],
    ["an array", "            'a' => b(),\n        ]);", "b"],
    ["parameters", "        array $a = []\n    ) {\n        b();", "b"],
    ["a chain", "            ->a()\n            ->b()", "a b"],
    ["a heredoc", "select count(*) from it's\nSQL;\n        a(<<<TEXT\nb(", "a"],
    ["a page", "<p>It's a(b)</p>\n<?php\nc();", "c"],
  ],
  rs: [
    ["two methods", "        a()\n    }\n\n    pub fn b<'c>(&'c self) {\n        let d = e(", "a e"],
    ["a match", "            A => b(),\n            _ => {\n                c('{');", "b c"],
    ["a struct", "    pub a: Vec<u8>,\n    b: bool,\n}", ""],
    ["a struct's value", "            a: b(),\n            c,\n        }\n    }", "b"],
    ["parameters", "    &self,\n    a: u8,\n) -> u8 {\n    b()", "b"],
    ["a use", "    a::{B, C},\n    d::E,", ""],
    ["a condition of several lines", "    let a = if b\n        || c()\n    {\n        1\n    } else {", "c"],
    ["a raw string", 'It prints "a" and then calls b().\n"#;\n    c();', "c"],
  ],
  rb: [
    ["two methods", "    a(1) if b\n  end\n\n  def c\n    d(1).each do |e|", "a d each"],
    ["a rescue", "    a(1)\n  rescue E\n    b(1)\n  end", "a b"],
    ["a case", "      a(1)\n    when 2\n      b(1)\n    else", "a b"],
    ["a case with no clause yet", "    case a(1)", "a"],
    ["an elsif", "    elsif a(1)\n      b(1)\n    end", "a b"],
    ["a hash", "      a: b(1),\n      end: 2\n    }", "b"],
    ["a call without parentheses", "      a: 1,\n      b: c(1)\n\n  def d", "c"],
    ["heredocs", "      select count(*) if it's\n    SQL\n    a(<<~TEXT, b(1))\n      c(1) do", "a b"],
    ["keywords that open nothing", "    while a(1) do b(1) end\n    c(1).class\n    d(%w[if do])", "a b c class d"],
  ],
};

describe.each(Object.entries(HUNKS))("a .%s hunk", (extension, rows) => {
  it.each(rows)("cut out of %s parses at the first guess", async (_, code, calls) => {
    for (const text of [code, `${code.replaceAll("\n", "\r\n")}\r`]) {
      const { source, parses } = await parseHunk(extension, text);
      expect({ errors: source.errors, parses, calls: realCalls(source) }).toEqual({ errors: [], parses: 1, calls });
    }
  });
});

describe("a completion makes up no facts", () => {
  const completeness = (source, kind) =>
    source.all(kind).flatMap((n) => (source.isReal(n) ? source.isComplete(n) : []));

  it.each([
    ["ts", "  } catch (e) {", false],
    ["ts", "  } catch (e) {\n  }", true],
    ["java", "    } catch (E e) {\n      // why", false],
    ["cs", "        catch (E)", false],
    ["cs", "        catch (E)\n        {\n        }", true],
    ["php", "        } catch (E $e) {", false],
    ["py", "    except E:", false],
    ["py", "    except E:\n        pass", false],
    ["py", "    except E:\n        a = {}\n        # why", false],
    ["py", "    except E:\n        pass\n    a()", true],
    ["rb", "  rescue E", false],
    ["rb", "  rescue E\n    a(1)", false],
    ["rb", "  rescue E\n    a(1)\n  end", true],
  ])("in .%s, the handler of %j is complete: %s", async (extension, code, complete) => {
    expect(completeness((await parseHunk(extension, code)).source, "handler")).toEqual([complete]);
  });

  it.each([
    ["ts", "    case 1:\n      a();"],
    ["go", "\tcase 1:\n\t\ta()"],
    ["java", "      case 1:\n        a();"],
    ["rb", "    when 1\n      a(1)"],
  ])("in .%s, the last case may go on", async (extension, code) => {
    expect(completeness((await parseHunk(extension, code)).source, "case")).toEqual([false]);
  });

  it("tells a finished call on the last line from a cut-off one", async () => {
    expect(completeness((await parseHunk("py", "    a(b)")).source, "call")).toEqual([true]);
    expect(completeness((await parseHunk("py", "    a(b,")).source, "call")).toEqual([false]);
  });

  it.each([
    ["ts", "  a: string,\n): void {\n  b();\n}"],
    ["ts", "  const a = b();"],
    ["py", "    a: int,\n) -> None:\n    b()"],
    ["go", "\ta()\n}"],
    ["java", "    a();\n  }"],
    ["rs", "    let a = b();\n}"],
  ])("in .%s, the function around %j is not real", async (extension, code) => {
    const { source } = await parseHunk(extension, code);
    expect(source.all("function").map((it) => [it.id.name, source.isReal(it)])).toEqual([[PLACEHOLDER, false]]);
  });

  it("does not hide broken code in a string", async () => {
    const { source } = await parseHunk("ts", "  a();\n  const c = 1 2 3;\n  b();");
    expect(source.errors).not.toEqual([]);
    expect(realCalls(source)).toBe("a b");
  });

  it("does not read keyword arguments as assignments", async () => {
    const { source } = await parseHunk("py", "        debug=True,\n        port=80,");
    expect(source.all("pair").map((pair) => pair.key)).toEqual(["debug", "port"]);
  });
});

describe("what is known beyond the hunk's text", () => {
  it("opens nothing before the first line of a file", async () => {
    const { source } = await parseHunk("php", "<?php\nfunction a() {\n    b();", { startsFile: true });
    expect([source.text.indexOf("<?php\nfunction"), source.errors, realCalls(source)]).toEqual([0, [], "b"]);
  });

  it("lets the hunk's header settle what the text leaves open", async () => {
    const flavors = async (section) =>
      (await parseHunk("ts", "  A,\n  B,", { section })).source.all("class").map((it) => it.flavor);
    expect(await flavors("export enum Letter {")).toEqual(["enum"]);
    expect(await flavors("register(")).toEqual([]);
  });

  it("tries a cast where a tag does not parse", async () => {
    const { source } = await parseHunk("ts", "  const a = <B>c();\n  if (d()) {");
    expect([source.errors, realCalls(source)]).toEqual([[], "c d"]);
  });
});

it.each([
  ["}\n".repeat(5000), "it nests more than 600 levels deep"],
  ["(".repeat(5000), "it nests more than 600 levels deep"],
  ["a();\n".repeat(100_000), "it is longer than 400,000 characters"],
])("refuses a hunk that is past the parser's limits (%#)", async (code, reason) => {
  await expect(parseHunk("ts", code)).rejects.toThrow(reason);
});
