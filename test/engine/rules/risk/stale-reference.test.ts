import { expect } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";

const urls = (name, more = "") => ({
  "shop/urls.py": `urlpatterns = [path("a/", views.drop, name="${name}")]\n${more}`,
});
const link = (name) => ({ "templates/pet.html": `<a href="{% url 'shop:${name}' pet.pk %}">x</a>\n` });
const DJANGO = { ...urls("pet-drop"), ...link("pet-drop") };
const flask = (name) => ({ "app/pets.py": `@bp.route("/")\n@login_required\ndef ${name}():\n    return ""\n` });
const controller = (name) => ({
  "app/controllers/pets_controller.rb": `class PetsController < ApplicationController\n  def ${name}\n    head :ok\n  end\nend\n`,
});
const RAILS = { ...controller("wipe"), "config/routes.rb": 'post "/wipe" => "pets#wipe"\n' };
const pet = (first, second) => ({
  "app/models/pet.rb": `class Pet < ApplicationRecord\n  after_create :greet\n  def ${first}\n    touch\n  end\n  def ${second}\n    true\n  end\nend\n`,
});
const MODEL = { ...pet("greet", "is_tame?"), "app/views/pets/show.html.erb": "<% if @pet.is_tame? %>yes<% end %>\n" };
const routes = (name) => ({
  "routes/web.php": `<?php\nRoute::get('/', [PetController::class, 'show'])->name('${name}');\n`,
});
const action = (name) => ({
  "app/PetController.php": `<?php\nclass PetController extends Controller {\n    public function ${name}() {}\n}\n`,
});
const LARAVEL = {
  ...routes("pets.show"),
  ...action("show"),
  "resources/views/a.blade.php": "{{ route('pets.show') }}\n",
};
const english = (cart, path = "locales/en.json") => ({ [path]: `${JSON.stringify({ cart }, null, 2)}\n` });
const page = (call) => ({ "src/cart.ts": `export const label = ${call};\n` });
const TEXTS = { ...english({ title: "Cart", empty: "Empty" }), ...page('t("cart.empty")') };
const about = (name, file) => ({
  title: expect.stringContaining(`\`${name}\``),
  severity: "Medium",
  ...(file && { evidence: [{}, { file }] }),
});

changeCases("stale-reference", {
  faulty: [
    [
      "a renamed route",
      DJANGO,
      urls("pet-remove"),
      { ...about("pet-drop", "templates/pet.html"), suggested_fix: expect.stringContaining("pet-remove") },
    ],
    [
      "a misspelt route",
      DJANGO,
      link("pet_drop"),
      { ...about("pet_drop"), replacement: { text: link("pet-drop")["templates/pet.html"].trim() } },
    ],
    [
      "a renamed Flask view",
      { ...flask("index"), "app/home.py": 'HOME = url_for("pets.index")\n' },
      flask("listing"),
      about("index", "app/home.py"),
    ],
    ["a renamed action", RAILS, controller("purge"), about("pets#wipe", "config/routes.rb")],
    ["a renamed callback", MODEL, pet("welcome", "is_tame?"), about("greet", "app/models/pet.rb")],
    ["a method that a view calls", MODEL, pet("greet", "tame?"), about("is_tame?", "app/views/pets/show.html.erb")],
    ["a renamed Laravel route", LARAVEL, routes("pets.view"), about("pets.show", "resources/views/a.blade.php")],
    ["a renamed Laravel action", LARAVEL, action("view"), about("PetController@show", "routes/web.php")],
    ["a removed translation", TEXTS, english({ title: "Cart" }), about("cart.empty", "src/cart.ts")],
    ["a misspelt translation", TEXTS, page('t("cart.titl")'), about("cart.titl")],
    [
      "a key of a Rails catalogue",
      {
        "config/locales/en.yml": "en:\n  cart:\n    a: A\n    empty: E\n",
        "app/views/a.html.erb": "<%= t 'cart.empty' %>\n",
      },
      { "config/locales/en.yml": "en:\n  cart:\n    a: A\n" },
      about("cart.empty"),
    ],
  ],
  safe: [
    ["a key that is its own text", { "locales/en.json": '{ "Invoice": "Invoice" }\n' }, page('t("Invoices")')],

    ["a rename of both", DJANGO, { ...urls("pet-remove"), ...link("pet-remove") }],
    ["a route that moves", DJANGO, { ...urls("other"), "pets/urls.py": urls("pet-drop")["shop/urls.py"] }],
    ["a route that a router takes over", DJANGO, urls("other", 'router.register("pet", Pets)\n')],
    ["a library's route", DJANGO, link("password_reset")],
    ["an action that its view serves", { ...RAILS, "app/views/pets/wipe.html.erb": "Gone\n" }, controller("other")],
    [
      "a callback that a concern has",
      { ...MODEL, "app/models/concerns/polite.rb": "module Polite\n  def greet; end\nend\n" },
      pet("welcome", "is_tame?"),
    ],
    ["a key that becomes plural", TEXTS, english({ title: "Cart", empty_one: "a", empty_other: "b" })],
    [
      "a key that moves to another catalogue",
      TEXTS,
      { ...english({ title: "Cart" }), ...english({ empty: "E" }, "locales/en/cart.json") },
    ],
    ["a key with a default text", { ...TEXTS, ...page('t("cart.empty", "Empty")') }, english({ title: "Cart" })],
    [
      "a key that only another language loses",
      { ...TEXTS, ...english({ empty: "Leer" }, "locales/de.json") },
      english({}, "locales/de.json"),
    ],
  ],
});

markedCases("stale-reference", {
  faulty: [
    [
      "a ref that the template lacks",
      '== A.vue\n<template><div ref="viewer" /></template>\n<script>\nexport default { mounted() {\n+  this.$refs.preview.focus();\n} };\n</script>',
      { title: "No template ref is called `preview`", line: 4 },
    ],
    [
      "a ref that the template loses",
      '== A.vue\n<template>\n-<div ref="viewer" />\n+<div />\n</template>\n<script>\nexport default { mounted() { this.$refs.viewer.focus(); } };\n</script>',
      { line: 2 },
    ],
  ],
  safe: [
    [
      "a ref that is worked out",
      '== A.vue\n<template><div :ref="name" /></template>\n<script>\nexport default { mounted() {\n+  this.$refs.preview.focus();\n} };\n</script>',
    ],
    [
      "a ref that is there",
      '== A.vue\n<template><div ref="viewer" /></template>\n<script>\nexport default { mounted() {\n+  this.$refs.viewer.focus();\n} };\n</script>',
    ],
  ],
});

const component = (options) =>
  `== A.vue\n<template><div /></template>\n<script>\nexport default {\n  ${options},\n  mounted() {\n+    this.loadUser();\n  },\n};\n</script>\n`;

markedCases("stale-reference", {
  faulty: [
    [
      "a method that a component lacks",
      component("methods: { loadUsers() {} }"),
      { title: "No member of the component is called `loadUser`" },
    ],
  ],
  safe: [
    ["a method from the store", component("methods: { ...mapActions(['loadUser']) }")],
    ["a component with a mixin", component("mixins: [users]")],
    [
      "a method that a plug-in may give",
      `${component("name: 'A'")}== main.js\nVue.mixin({ methods: { loadUser() {} } });`,
    ],
  ],
});

const callback = (name) =>
  `== app/controllers/a.rb\nclass A < B\n+  before_action :${name}\n  def load_open_orders\n  end\nend`;
const windows = (text) => text.replaceAll("\n", "\r\n");
const ROUTES = '@app.route("/")\ndef loading():\n    return url_for("loading")\nSIZE = 1\n';

changeCases("stale-reference", {
  faulty: [
    [
      "a route that a file with Windows line breaks loses",
      { "a.py": windows(ROUTES) },
      { "a.py": windows(ROUTES.replace("def loading", "def wait")) },
      { line: 2 },
    ],
  ],
  safe: [
    ["a route that such a file keeps", { "a.py": windows(ROUTES) }, { "a.py": windows(ROUTES.replace("1", "2")) }],
  ],
});

markedCases("stale-reference", {
  faulty: [["a callback beside a like method", callback("load_open_orders_first"), { line: 2 }]],
  safe: [["a library's callback", callback("authenticate_user!")]],
});
