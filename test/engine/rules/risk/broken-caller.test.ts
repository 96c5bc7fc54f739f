import { expect } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";

// Each language's own ways of breaking, and of not breaking, are in test/graph/breaks.test.ts.
const FILES = {
  "a.ts": "export function parse(text: string) {\n  return text;\n}\n",
  "b.ts": 'import { parse } from "./a";\n\nparse("x");\n',
};
const edit = (from, to) => ({ "a.ts": FILES["a.ts"].replace(from, to) });
const sinks = (overload) => `public class Sinks {
    public Sink Conditional(Sink a) { return Wrap(a, 2); }
${overload}    public static Sink Wrap(Sink a, int level)
    {
        var wrapper = Make(a);
        if (wrapper is not IDisposable && a is IDisposable
#if ASYNC
                or IAsyncDisposable
#endif
                )
        {
            wrapper = new Disposing(wrapper, a as IDisposable
#if ASYNC
                , a as IAsyncDisposable
#endif
                );
        }
        return wrapper;
    }
}
`;

const panel = (name) =>
  `export class ${name} {\n  save() {\n    store.put().subscribe({ next: () => this.tell("saved") });\n  }\n  private tell(text: string) {\n    toast(text);\n  }\n}\n`;

const card = (local) =>
  `<template>\n  <p>{{ isBusy }}</p>\n</template>\n<script setup>\ndefineProps({\n  isBusy: Boolean,\n});\n${local}</script>\n`;

changeCases("broken-caller", {
  faulty: [
    [
      "a rename",
      FILES,
      edit("parse", "read"),
      {
        severity: "Critical",
        line: 1,
        title: "`parse` is renamed to `read`, but 1 call is not updated",
        evidence: [{ file: "a.ts" }, { file: "b.ts", line: 3, quote: 'parse("x");' }, { file: "b.ts", line: 1 }],
        metr_category: "collateral-effects",
        observed_delta: expect.stringContaining("renamed"),
      },
    ],
    ["a deleted file", FILES, { "a.ts": null }, { severity: "Critical", side: "old", line: 1 }],
    [
      "a new parameter",
      FILES,
      edit("string", "string, radix: number"),
      { detail: expect.stringContaining("`radix` is not passed") },
    ],
    [
      "a caller that is only very likely",
      {
        "a.py": "class A:\n    def send_invoice(self):\n        return 1\n",
        "b.py": "def f(x):\n    x.send_invoice()\n",
      },
      { "a.py": "class A:\n    def mail_invoice(self):\n        return 1\n" },
      { severity: "High" },
    ],
  ],
  safe: [
    [
      "a component's function that moves to what the bundler imports",
      {
        "Log.vue":
          "<template>\n  <p>{{ colorize(1) }}</p>\n</template>\n<script setup>\nconst size = 1;\nconst colorize = (a) => paint(a);\n</script>\n",
      },
      {
        "Log.vue": "<template>\n  <p>{{ colorize(1) }}</p>\n</template>\n<script setup>\nconst size = 1;\n</script>\n",
        "utils/color.ts": "export function colorize(text) {\n  return ansi.toHtml(text);\n}\n",
      },
    ],

    [
      "a library's module that was only added to",
      {
        "config/browser.rb":
          'require "capybara/rails"\nmodule Capybara\n  module Shot\n    def self.quiet\n      true\n    end\n  end\nend\nCapybara::Shot.reset!\n',
      },
      { "config/browser.rb": 'require "capybara/rails"\nCapybara::Shot.reset!\n' },
    ],
    [
      "a library's helper that another class had a copy of",
      {
        "app/presenter.rb":
          "class Presenter\n  def policy_scope(rows)\n    Pundit.policy_scope(user, rows)\n  end\n\n  def title\n    1\n  end\nend\n",
        "app/pets_controller.rb":
          "class PetsController < ApplicationController\n  def index\n    policy_scope(Pet)\n  end\nend\n",
        "app/application_controller.rb":
          "class ApplicationController < ActionController::Base\n  include Pundit::Authorization\nend\n",
      },
      { "app/presenter.rb": null },
    ],
    [
      "a test's stand-in",
      {
        "spec/agent_spec.rb":
          'def interpolated(a)\n  a\nend\n\ndescribe "agent" do\n  it("runs") { expect(1).to eq(1) }\nend\n',
        "app/headers.rb": "module Headers\n  def headers\n    interpolated(1)\n  end\nend\n",
      },
      { "spec/agent_spec.rb": 'describe "agent" do\n  it("runs") { expect(1).to eq(1) }\nend\n' },
    ],

    [
      "a variable that hid a component's property",
      { "Card.vue": card("const isBusy = ref(false);\n") },
      { "Card.vue": card("") },
    ],

    [
      "a class that is renamed with its file",
      { "upload.ts": panel("Upload") },
      { "upload.ts": null, "naming.ts": panel("Naming") },
    ],

    [
      "a global that was only declared for the compiler",
      { "sw.ts": "declare let self: Scope;\nself.skipWaiting();\n" },
      { "sw.ts": "self.skipWaiting();\n" },
    ],

    [
      "a rename with its callers",
      FILES,
      { ...edit("parse", "read"), "b.ts": FILES["b.ts"].replaceAll("parse", "read") },
    ],
    ["a function that a syntax error hides", FILES, { "a.ts": `const broken = \`;\n${FILES["a.ts"]}` }],
    [
      "a PHP import that nothing uses",
      { "src/Old.php": "<?php\nnamespace App;\nclass Old {}\n", "web/page.php": "<?php\nuse App\\Old;\necho 1;\n" },
      { "src/Old.php": "<?php\nnamespace App;\n" },
    ],
    [
      "a polyfill that gives way to the global",
      {
        "a.ts":
          "const DOMException = globalThis.DOMException ?? Error;\nexport const stop = () => new DOMException();\n",
      },
      { "a.ts": "export const stop = () => new DOMException();\n" },
    ],
    [
      "an overload that an old syntax error hides",
      { "Sinks.cs": sinks("    public static Sink Wrap(Sink a) { return Wrap(a, 1); }\n") },
      { "Sinks.cs": sinks("") },
    ],
    ["a parameter with a default", FILES, edit("string", "string, radix = 10")],
  ],
});

markedCases("broken-caller", {
  faulty: [
    [
      "a renamed enum member",
      `
== t.ts
export enum Mode {
-  Live,
+  Published,
}
== u.ts
import { Mode } from "./t";
export const start = Mode.Live;
`,
      { severity: "Critical", title: "`Mode.Live` is renamed to `Published`, but 1 use is not updated" },
    ],
    [
      "a renamed field of a model",
      `
== cart.py
from orm import Model, Text
class Cart(Model):
-    owner = Text()
+    buyer = Text()
== view.py
from cart import Cart
def show(cart: Cart):
    return cart.owner
`,
      { severity: "High" },
    ],
    [
      "the Lombok getter of a renamed field",
      `
== Cart.java
@Getter
class Cart {
-  private String owner;
+  private String buyer;
}
== View.java
class View { String show(Cart cart) { return cart.getOwner(); } }
`,
      { title: "`Cart.getOwner` is renamed to `getBuyer`, but 1 call is not updated" },
    ],
    [
      "the accessor of a record's removed component",
      `
== Cart.java
-record Cart(String owner, int size) {}
+record Cart(int size) {}
== View.java
class View { String show(Cart cart) { return cart.owner(); } }
`,
      { severity: "Critical" },
    ],
  ],
  safe: [
    [
      "a field that is now set with others",
      `
== cart.py
class Cart:
    def __init__(self):
-        self.owner = 1
+        self.owner, self.size = 1, 2
    def show(self):
        return self.owner
`,
    ],
    [
      "a field that a library's base may supply",
      `
== cart.py
from web import View
class Cart(View):
-    ordering = "id"
    def show(self):
        return self.ordering
`,
    ],
  ],
});

const filter = (name) => ({
  "db/filter.go": `package db\n\ntype filter struct{}\n\nfunc (f filter) ${name}(id int) int {\n\treturn id + 1\n}\n`,
});
const queried = (name) => ({
  ...filter(name),
  "go.mod": "module shop\n",
  "db/query.go": `package db\n\nimport . "example.com/sql"\n\nfunc query() {\n\tSelect().${name}(1)\n}\n`,
});

changeCases("broken-caller", {
  faulty: [
    ["a distinctive name on an unknown type", queried("WhereOwned"), filter("whereOwned"), { severity: "High" }],
  ],
  safe: [["a plain word on a library's type", queried("Where"), filter("where")]],
});

const thrown = (parameters, args) => ({
  "Failure.php": `<?php\nclass Failure {\n  public function __construct(${parameters}) {}\n}\n`,
  "run.php": `<?php\nthrow new Failure(${args});\n`,
});

changeCases("broken-caller", {
  faulty: [["a constructor that now needs more", thrown("", ""), thrown("$name", ""), { file: "Failure.php" }]],
  safe: [["a spare argument to a new class, which PHP allows", { "a.php": "<?php\n" }, thrown("", "1")]],
});
