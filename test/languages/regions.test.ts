import { describe, expect, test } from "vitest";
import { change, findingsOf, reviewChange } from "../support/repository.ts";
import { review } from "../support/service.ts";

const lines = (...all) => `${all.join("\n")}\n`;
const marked = (text) => text.split("\n").flatMap((line, at) => (line.includes("»") ? [at + 1] : []));
const notebook = (cells, indent = 1, language = "python") =>
  JSON.stringify(
    {
      cells: cells.map(([cell_type, ...source]) => ({
        cell_type,
        metadata: {},
        outputs: [],
        source: source.map((line) => `${line}\n`),
      })),
      metadata: { kernelspec: { language } },
      nbformat: 4,
    },
    null,
    indent,
  );
const README = { "README.md": "# Shop\n" };
const CELLS = [
  ["markdown", "Never call eval(input()) like this"],
  ["code", "%matplotlib inline", "!pip install requests", "import requests", "files = !ls"],
  ["code", "%%bash", "echo $HOME | wc"],
  ["code", "page = requests.get(url, verify=False, timeout=5)»", "page"],
];

/** `»` marks the line of the finding. */
const FAULTS = [
  [
    "xss",
    "ui/A.svelte",
    lines("<script>", "import { page } from '$app/stores';", "</script>", "{@html $page.url.searchParams.get('q')}»"),
  ],
  [
    "xss",
    "ui/A.svelte",
    lines("<script>", "import { page } from '$app/state';", "</script>", "{@html page.params.name}»"),
  ],
  [
    "code-injection",
    "ui/A.vue",
    lines(
      "<template><p>{{ a }}</p></template>",
      '<script setup lang="ts">',
      "const a: number = 1;",
      "eval(location.hash);»",
      "</script>",
    ),
  ],
  ["xss", "ui/A.vue", lines("<template>", "  <div", '    v-html="$route.query.q"»', "  />", "</template>")],
  [
    "xss",
    "ui/A.vue",
    lines(
      "<script setup>",
      "import { useRoute } from 'vue-router';",
      "const q = useRoute().query.q;",
      "</script>",
      '<template><p v-html="q" /></template>»',
    ),
  ],
  [
    "xss",
    "ui/A.svelte",
    lines(
      "<script>",
      "  const q = new URLSearchParams(location.search).get('q');",
      "</script>",
      "{#if q.length > 1}",
      "  {@html q}»",
      "{/if}",
    ),
  ],
  [
    "xss",
    "public/a.html",
    lines(
      "<!-- <script>eval(location.hash)</script> -->",
      '<script type="text/template">eval(location.hash)</script>',
      "<script>",
      "  document.write(location.hash);»",
      "</script>",
    ),
  ],
  [
    "xss",
    "shop/templates/a.html",
    lines(
      "{% block a %}",
      "<script>",
      "  const user = {{ user|tojson }};",
      "  box.innerHTML = location.hash;»",
      "</script>",
      "{% endblock %}",
    ),
  ],
  [
    "xss",
    "shop/templates/a.html",
    lines(
      "{{ request.GET.q }} {{ body|safe }}",
      "{{ request.GET.q|escape|safe }}",
      "<b>{{ request.args.get('q') | safe }}</b>»",
    ),
  ],
  [
    "xss",
    "app/views/a.html.erb",
    lines("<%# raw params[:q] %>", "<% if params[:q] %>", "  <%= params[:q] %>", "  <%== params[:q] %>»", "<% end %>"),
  ],
  [
    "sql-injection",
    "app/views/a.html.erb",
    lines(
      "<ul>",
      "<% User.where(\"name = '#{params[:q]}'\").each do |user| %>»",
      "  <li><%= user.name %></li>",
      "<% end %>",
    ),
  ],
  [
    "xss",
    "resources/views/a.blade.php",
    lines("@if (request('q'))", "  {{ request('q') }}", "  {!! request('q') !!}»", "@endif"),
  ],
  ["xss", "templates/a.html.twig", lines("{{ app.request.get('q') }}", "{{ app.request.query.get('q')|raw }}»")],
  [
    "xss",
    "Views/A.cshtml",
    lines(
      "@model Shop.Order",
      '<a href="mailto:a@b.example">@Model.Name</a>',
      '@Html.Raw(Context.Request.Query["q"])»',
    ),
  ],
  ["tls-verification-off", "study.ipynb", notebook(CELLS)],
  ["tls-verification-off", "study.ipynb", notebook(CELLS, 2)],
  ["tls-verification-off", "study.ipynb", notebook(CELLS, 0)],
  [
    "command-injection",
    "site.wsgi",
    lines("import os", "from flask import request", "def run():", "    os.system('ls ' + request.args['a'])»"),
  ],
  ["sql-injection", "lib/db.inc", lines("<?php", "mysqli_query($db, 'SELECT * FROM a WHERE b = ' . $_GET['b']);»")],
  [
    "command-injection",
    "hook.cgi",
    lines(
      "#!/usr/bin/env python3",
      "import os",
      "from flask import request",
      "def run():",
      "    os.system('ls ' + request.args['a'])»",
    ),
  ],
];

describe("rules run in regions, with the file's own lines", () => {
  test.each(FAULTS)("%s in %s", async (rule, path, text) => {
    for (const ending of ["\n", "\r\n"]) {
      const report = await reviewChange(README, { [path]: text.replace("»", "").replaceAll("\n", ending) });
      const serious = report.findings.filter(({ severity }) => severity !== "Low" && severity !== "Info");
      expect(serious.map((finding) => [finding.rule, finding.line])).toEqual([[rule, marked(text)[0]]]);
      expect(report.gap_details.map(({ code }) => code)).toEqual(["model-off"]);
    }
  });

  const padding = Array.from({ length: 8 }, (_, at) => `const a${at} = ${at};`);
  test.each([
    [
      "ui/A.vue",
      lines(
        "<script setup>",
        ...padding,
        "eval(location.hash);»",
        ...padding.map((line) => line.replace("a", "b")),
        "</script>",
      ),
    ],
    ["ui/A.vue", lines("<template>", ...Array(8).fill("  <br />"), '  <p v-html="$route.query.q" />»', "</template>")],
    ["a.html", lines("<script>", ...padding, "eval(location.hash);»", "</script>")],
    ["a.blade.php", lines(...Array(8).fill("<br>"), "{!! request('q') !!}»", "<br>")],
    ["a.html.erb", lines("<% if a %>", ...Array(8).fill("<br>"), "<%= raw params[:q] %>»", "<% end %>")],
    ["a.cshtml", lines(...Array(8).fill("<br>"), '@Html.Raw(Request.Query["q"])»', "<br>")],
    [
      "a.ipynb",
      notebook([["code", ...Array(8).fill("a = 1"), "requests.get(url, verify=False, timeout=5)»", "a = 2"]]),
    ],
  ])("and in a hunk of %s", async (path, text) => {
    const { diff } = change({ [path]: text.replace(/.*».*\n/, "") }, { [path]: text.replace("»", "") });
    const { findings } = await review({ diff });
    expect(findings.filter(({ category }) => category === "Security").map(({ line }) => line)).toEqual(marked(text));
  });

  test.each([
    [
      "ui/A.vue",
      lines(
        "<template>",
        '  <my-row v-for="(row, i) in rows" :key="row.id" #cell="{ value }" @pick="count++; $emit(\'a\')">{{ value | money }}</my-row>',
        "</template>",
        "<script>",
        "export default { props: ['rows'], data: () => ({ count: 0 }) };",
        "</script>",
        "<style>p { color: red }</style>",
      ),
    ],
    [
      "ui/A.svelte",
      lines(
        '<script lang="ts">',
        "  import { page } from '$app/stores';",
        "  export let rows: string[];",
        "  $: size = rows.length + $page.data.more;",
        "  $: ({ id } = $page.params);",
        "  export const label = () => id + size;",
        "</script>",
        "{#each rows as row, i (row)}<b on:click={() => (rows = [])}>{row}'s {i}</b>{:else}none{/each}",
      ),
    ],
    [
      "Pages/A.razor",
      lines(
        '@page "/a"',
        "@inject Store Shop",
        "@foreach (var row in rows) {",
        '  <b @onclick="Save" @key="row">@row.Name.</b>',
        "}",
        "@code {",
        "  List<Row> rows = new();",
        "  void Save() { Shop.Put(rows); }",
        "}",
      ),
    ],
    [
      "a.blade.php",
      lines(
        "@extends('app')",
        "<style>@media (min-width: 1px) { a { b: c } }</style>",
        "@foreach ($rows as $row)",
        '<x-row :row="$row" /><a :class="{ on: open }">@{{ vue }}</a>',
        "@endforeach",
        "@php $a = 1 @endphp",
      ),
    ],
  ])("and say nothing of a sound %s", async (path, text) => {
    const report = await reviewChange(README, { [path]: text });
    expect([report.findings, report.gap_details.map(({ code }) => code)]).toEqual([[], ["model-off"]]);
  });

  test("an import that only the template still uses must stay", async () => {
    const script = (first) =>
      lines("<script setup>", first, "const n = 1;", "</script>", "<template>{{ price(n) }}</template>");
    const before = { "p.js": "export const price = (n) => n;\n", "A.vue": script("import { price } from './p';") };
    expect(findingsOf(await reviewChange(before, { "A.vue": script("") }), "unknown-name")).toHaveLength(1);
  });

  test("a misspelt name in markup is reported, unless something else may supply it", async () => {
    const unknown = async (markup, { script = "", others = {} } = {}) => {
      const text = lines(
        "<script setup>",
        script,
        "function saveCart() {}",
        "const items = [];",
        "</script>",
        `<template>${markup}</template>`,
      );
      const report = await reviewChange({ ...README, "main.js": "export {};\n", ...others }, { "A.vue": text });
      return findingsOf(report, "unknown-name").map(({ line }) => line);
    };
    expect(await unknown('<a @click="saveCrat" />')).toEqual([6]);
    expect(await unknown('<a v-for="item in items">{{ item }}</a>')).toEqual([]);
    expect(await unknown("{{ item }}", { script: "defineProps(['item']);" })).toEqual([]);
    expect(await unknown("{{ item }}", { others: { "props.ts": "export interface P { item: string }\n" } })).toEqual(
      [],
    );
    expect(await unknown("{{ route('home') }}")).toEqual([]);
  });

  test.each([
    ["a.ipynb", notebook([["code", "x <- 1"]], 1, "R"), "its cells are not in Python"],
    ["a.ipynb", "{", "it is not valid JSON"],
    ["A.vue", '<template lang="pug">\np= a\n</template>\n', "written in pug"],
    ["run.sh.j2", "rm -rf {{ folder }}\n", "outside the template tags"],
    ["new.js.erb", "$('#a').html('<%= j render('form') %>');\n", "outside the template tags"],
  ])("what is not read in %s is named", async (path, text, reason) => {
    const report = await reviewChange(README, { [path]: text });
    expect(report.gap_details.filter(({ paths }) => paths.includes(path))).toMatchObject([
      { text: expect.stringContaining(reason) },
    ]);
  });
});

const PRICE = "export function formatPrice(n: number) { return n; }\n";
const HELPER = lines("module ShopHelper", "  def badge(user)", "    user.name", "  end", "end");
const FILTER = lines(
  "from django import template",
  "register = template.Library()",
  "@register.filter",
  "def money(value):",
  "    return str(value)",
);
const PHP = lines("<?php", "class Order {", "  public function getGrandTotal() { return 1; }", "}");

/** The file that defines a name, its text, the name, and a file that uses it on its second line. */
const CALLERS = [
  [
    "src/p.ts",
    PRICE,
    "formatPrice",
    "src/A.vue",
    lines("<script setup>import { formatPrice } from './p';</script>", "<template>{{ formatPrice(1) }}</template>"),
  ],
  [
    "src/p.ts",
    PRICE,
    "formatPrice",
    "src/A.svelte",
    lines("<script>import * as p from './p';</script>", "<b title={p.formatPrice(1)} />"),
  ],
  [
    "js/app.js",
    "function saveCart() { return 1; }\n",
    "saveCart",
    "index.html",
    lines('<script src="js/app.js"></script>', '<a onclick="saveCart(); return false">'),
  ],
  [
    "app/helpers/shop_helper.rb",
    HELPER,
    "badge",
    "app/views/a.html.erb",
    lines("<% @users.each do |user| %>", "<%= badge user %><% end %>"),
  ],
  [
    "app/models/user.rb",
    lines("class User", "  def full_name", "    first + last", "  end", "end"),
    "full_name",
    "app/views/a.html.erb",
    lines("<p>", "<%= @user.full_name %>"),
  ],
  [
    "shop/templatetags/shop.py",
    FILTER,
    "money",
    "shop/templates/a.html",
    lines("{% load shop %}", "{{ total|money }}"),
  ],
  [
    "shop/models.py",
    lines("class Order:", "    @property", "    def grand_total(self):", "        return 1"),
    "grand_total",
    "shop/templates/a.html",
    lines("<p>", "{% if order.grand_total > 1 %}{% endif %}"),
  ],
  [
    "shop/stats.py",
    lines("def mean_of(rows):", "    return sum(rows)"),
    "mean_of",
    "study.ipynb",
    notebook([["code", "from shop import stats", "stats.mean_of([1])"]], 0).replace('{"cells"', '{\n"cells"'),
  ],
  [
    "shop/stats.py",
    lines("def mean_of(rows):", "    return sum(rows)"),
    "mean_of",
    "report",
    lines("#!/usr/bin/python3", "from shop import stats; stats.mean_of([1])"),
  ],
  [
    "app/Order.php",
    PHP,
    "getGrandTotal",
    "views/a.blade.php",
    lines("<p>", "@if ($order->getGrandTotal() > 1) @endif"),
  ],
  ["src/Order.php", PHP, "getGrandTotal", "templates/a.html.twig", lines("<p>", "{{ order.grandTotal|round }}")],
  [
    "Shop/Order.cs",
    lines("namespace Shop;", "public class Order {", "  public int Weigh() { return 1; }", "}"),
    "Weigh",
    "Views/A.cshtml",
    lines("@model Shop.Order", "<b>@Model.Weigh()</b>"),
  ],
  [
    "Order.cs",
    lines("namespace Shop;", "public class Order {", "  public int GrandTotal() { return 1; }", "}"),
    "GrandTotal",
    "Views/A.cshtml",
    lines("@model Order", "<b>@Model.GrandTotal()</b>"),
  ],
  [
    "Models/Order.cs",
    lines("namespace Shop.Models;", "public class Order {", "  public int GrandTotal() { return 1; }", "}"),
    "GrandTotal",
    "Views/A.cshtml",
    lines("@model Shop.Models.Order", "<b>@Model.GrandTotal()</b>"),
  ],
];

describe("the graph counts callers in regions", () => {
  test.each(CALLERS)("from %s, %#", async (path, text, name, user, usage) => {
    const before = { [path]: text, [user]: usage };
    const renamed = await reviewChange(before, { [path]: text.replace(name, `${name}2`) });
    expect(findingsOf(renamed, "broken-caller")).toMatchObject([{ detail: expect.stringContaining(`${user}:2`) }]);
    const edited = await reviewChange(before, { [path]: text.replace(/return |user\.name|first/, "$&  ") });
    expect(findingsOf(edited, "broken-caller")).toEqual([]);
    const symbol = edited.impact.symbols.find((one) => one.name === name);
    expect(symbol).toMatchObject({ callers_after: 1, callers: [{ file: user, line: 2 }] });
    expect(symbol.unread_uses).toBeUndefined();
  });

  test("a Blazor component is not taken for a removed class of its name", async () => {
    const before = {
      "Services/Edit.cs": lines("namespace Shop.Services;", "public class Edit {}"),
      "Pages/Edit.razor": lines("@inject ILogger<Edit> Logger", "<p>a</p>"),
    };
    expect(findingsOf(await reviewChange(before, { "Services/Edit.cs": null }), "broken-caller")).toEqual([]);
  });

  test("a component's own methods are called by its template", async () => {
    const text = lines(
      '<template><a @click="saveCart">{{ a }}</a></template>',
      "<script>",
      "export default {",
      "  methods: {",
      "    saveCart() { return 1; },",
      "  },",
      "};",
      "</script>",
    );
    const report = await reviewChange({ "A.vue": text }, { "A.vue": text.replace("saveCart()", "keepCart()") });
    expect(findingsOf(report, "broken-caller")).toMatchObject([{ detail: expect.stringContaining("A.vue:1") }]);
  });

  test("a component can be imported, whatever its script exports", async () => {
    const before = { "A.vue": "<script setup>const a = 1;</script>\n", "B.svelte": "<b>b</b>\n" };
    const main = "import A from './A.vue';\nimport B from './B.svelte';\nmount(A, B);\n";
    expect(findingsOf(await reviewChange(before, { "main.js": main }), "unknown-import")).toEqual([]);
  });

  test("a helper that is removed breaks its views, and one that keeps its name in a string does not", async () => {
    const views = { "app/helpers/shop_helper.rb": HELPER, "app/views/a.html.erb": "<%= badge user %>\n" };
    const removed = await reviewChange(views, { "app/helpers/shop_helper.rb": "module ShopHelper\nend\n" });
    expect(findingsOf(removed, "broken-caller")).toHaveLength(1);
    const pages = { "shop/templatetags/shop.py": FILTER, "shop/templates/a.html": "{{ total|money }}\n" };
    const kept = FILTER.replace("def money", "def as_money").replace("register.filter", 'register.filter("money")');
    expect(findingsOf(await reviewChange(pages, { "shop/templatetags/shop.py": kept }), "broken-caller")).toEqual([]);
  });

  test("a partial's variable is not a call of a namesake outside the helpers", async () => {
    const plugin = { "lib/plugin.rb": "Plugin.create do\n  def config(options)\n    options\n  end\nend\n" };
    const report = await reviewChange(plugin, {
      "app/views/_a.html.erb": "<%= form_for config do |f| %>\n<% end %>\n",
    });
    expect(findingsOf(report, "wrong-arguments")).toEqual([]);
  });

  test("a name in a file that it cannot read makes the list of callers short", async () => {
    const before = {
      "app/helpers/shop_helper.rb": HELPER,
      "app/views/a.html.haml": "= badge user\n",
      "app/views/b.html.erb": "<%= badge user %>\n",
      "notes.md": "badge\n",
    };
    const renamed = await reviewChange(before, { "app/helpers/shop_helper.rb": HELPER.replace("badge", "tag_for") });
    expect(findingsOf(renamed, "broken-caller")[0].detail).toContain(
      "may be short: the name is also in `app/views/a.html.haml`",
    );
    expect(renamed.gap_details).toContainEqual(
      expect.objectContaining({ code: "callers-unread", paths: ["app/views/a.html.haml"] }),
    );
    const edited = await reviewChange(before, { "app/helpers/shop_helper.rb": HELPER.replace("name", "title") });
    expect(edited.impact.symbols.find(({ name }) => name === "badge")).toMatchObject({
      radius_complete: false,
      unread_uses: ["app/views/a.html.haml"],
    });
  });
});
