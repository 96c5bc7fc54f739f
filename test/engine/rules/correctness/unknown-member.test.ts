import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";

markedCases("unknown-member", {
  faulty: [
    [
      "a method of a field that a comment types",
      `
== a.php
<?php
class Tax { public function rate() { return 1; } }
/** @property Tax $tax */
class Shop {
  public function __get($name) { return null; }
+  public function due() { return $this->tax->total(); }
}
`,
      { title: "`Tax` has no member `total`" },
    ],
    [
      "a misspelt field",
      `
== cart.py
class Cart:
    def __init__(self):
        self.items = []
+    def size(self):
+        return len(self.itmes)
`,
      {
        line: 5,
        severity: "High",
        title: "`Cart` has no member `itmes`",
        replacement: { text: "        return len(self.items)" },
      },
    ],
    [
      "a member of an enum",
      `
== mode.py
from enum import Enum
class Mode(Enum):
    LIVE = 1
== use.py
from mode import Mode
+start = Mode.DRAFT
`,
      { title: "`Mode` has no member `DRAFT`" },
    ],
    [
      "a function of a module",
      `
== shop/__init__.py
# Shop
== shop/tax.py
def rate():
    return 1
== use.py
from shop import tax
+due = tax.total()
`,
      { title: "`tax` has no member `total`" },
    ],
    [
      "a function that no file hangs on a shared object",
      `
== user/index.js
const User = module.exports;
require("./bans")(User);
== user/bans.js
module.exports = function (User) {
  User.isBanned = async function (uid) { return uid > 0; };
};
== app.js
const user = require("./user");
+user.bans.isBanned(1);
`,
      { title: "`User` has no member `bans`" },
    ],
    [
      "a static call in PHP",
      `
== a.php
<?php
class Tax { public static function rate() { return 1; } }
+Tax::total();
`,
      { line: 3 },
    ],
    [
      "a method of a Ruby class",
      `
== tax.rb
class Tax
  def self.rate
    1
  end
end
== use.rb
+Tax.total(2)
`,
      { file: "use.rb" },
    ],
    [
      "a method of a Go parameter",
      `
== a.go
package a
type Store struct{}
func (s *Store) Remove() {}
+func drop(s *Store) { s.Delete() }
`,
      { title: "`Store` has no member `Delete`" },
    ],
    [
      "a method of a Java field",
      `
== Cart.java
class Cart { int size() { return 1; } }
== View.java
class View {
  Cart cart;
+  int show() { return cart.count(); }
}
`,
      { line: 3 },
    ],
  ],
  safe: [
    [
      "a module that spreads another",
      `
== fs.js
for (const name of ["mkdir"]) exports[name] = () => name;
exports.exists = () => true;
== index.js
module.exports = { ...require("./fs") };
== a.js
const fs = require("./index");
+fs.mkdir("a");
`,
    ],
    [
      "a class with a base from a library",
      `
== cart.py
from orm import Model
class Cart(Model):
    kind = 1
+    def size(self):
+        return len(self.itmes)
`,
    ],
    [
      "a class that sets attributes by name",
      `
== cart.py
class Cart:
    def __init__(self):
        self.items = []
        setattr(self, input(), 1)
+    def size(self):
+        return len(self.itmes)
`,
    ],
    [
      "a field that a subclass sets",
      `
== cart.py
class Cart:
    def __init__(self):
        self.items = []
+    def size(self):
+        return len(self.itmes)
== big.py
from cart import Cart
class Big(Cart):
    itmes = []
`,
    ],
    [
      "a field that another file assigns",
      `
== cart.py
class Cart:
    def __init__(self):
        self.items = []
+    def size(self):
+        return len(self.itmes)
== fill.py
def fill(cart):
    cart.itmes = []
`,
    ],
    [
      "a field that is tested for",
      `
== cart.py
class Cart:
    def __init__(self):
        self.items = []
+    def size(self):
+        return self.extra if hasattr(self, "extra") else 0
`,
    ],
    [
      "a variable that may hold something else",
      `
== cart.py
class Cart:
    def __init__(self):
        self.items = []
+def load(other):
+    cart = Cart()
+    if other:
+        cart = other
+    return cart.json()
`,
    ],
    [
      "a fault that was there before",
      `
== cart.py
class Cart:
    def __init__(self):
        self.items = []
    def size(self):
-        return self.itmes
+        return self.itmes or []
`,
    ],
    [
      "a function that is hung on a shared object",
      `
== user/index.js
const User = module.exports;
require("./bans")(User);
== user/bans.js
module.exports = function (User) {
  User.isBanned = async function (uid) { return uid > 0; };
};
== app.js
const user = require("./user");
+user.isBanned(1);
`,
    ],
    [
      "a method that is bound to another object",
      `
== a.js
export class Books {
+  list() { return this.store.all(); }
}
== b.js
import { Books } from "./a.js";
export const route = (app) => new Books().list.bind(app);
`,
    ],
    [
      "the methods of an array",
      `
== a.js
const KINDS = ["a"];
+export const has = (kind) => KINDS.includes(kind);
`,
    ],
    [
      "a module of a library that is reopened",
      `
== config/application.rb
module Rails
  def self.shop
    1
  end
end
== use.rb
+Rails.cache(1)
`,
    ],
  ],
});

const clockAt = (path) => ({
  "README.md": "x\n",
  [path]: "<?php\nnamespace Lib;\nclass Clock { public function tick() {} }\n",
});
const NOW = { "app/a.php": "<?php\nuse Lib\\Clock;\nfunction f() { return Clock::now(); }\n" };
const actions = (member) => ({
  "store.js": `export const actions = {\n  load() {\n    return this.${member}.get("/");\n  },\n};\n`,
});

changeCases("unknown-member", {
  faulty: [["a method that the project's class lacks", clockAt("lib/Clock.php"), NOW, { line: 3 }]],
  safe: [
    ["a library's class that has a stub", clockAt("tools/stubs/Clock.php"), NOW],
    ["what a plug-in adds", { "README.md": "x\n" }, actions("$http")],
  ],
});

const rate = (use) =>
  `== app/rate.rb\nclass Rate\n  def value\n    1\n  end\n  def self.latest\n    new\n  end\nend\n== app/b.rb\ndef b\n+  ${use}\nend`;
const clock = (use) =>
  `== a.js\nexport class Clock {\n  static make() {}\n  tick() {}\n  run() {\n+    ${use};\n  }\n}`;
const connector = (call) =>
  `== lib/bank.rb\nclass Bank\n  def logout(a)\n    a\n  end\n  def import(a)\n+    ${call}(a)\n  end\nend`;
markedCases("unknown-member", {
  faulty: [
    [
      "an instance's method on its class",
      rate("Rate.value"),
      { title: "`value` is called on the wrong side of `Rate`" },
    ],
    ["a class's method on an instance", rate("Rate.new.latest"), { line: 2 }],
    ["a static method on `this`", clock("this.make()"), { line: 5 }],
    ["a typo in a class that may be a base", connector("logotu"), { line: 6 }],
  ],
  safe: [
    ["methods on their own sides", rate("Rate.latest; Rate.new.value")],
    ["a static method through its class", clock("Clock.make(); this.constructor.make(); this.tick()")],
    ["a method that is left to subclasses elsewhere", connector("open_session")],
    [
      "a mixin's method that every object may be given",
      `${connector("copy_all")}\n== bin/run.rb\ninclude Tools\nBank.new\n== lib/tools.rb\nmodule Tools\n  def copy_all(a)\n  end\nend`,
    ],
    [
      "the last field of a list that is assigned",
      "== a.php\n<?php\nclass Flag {\n  function set($a) {\n+    list($this->short, $this->long) = $a;\n  }\n}",
    ],
    ["a namespace that is named like a class", "== a.php\n<?php\nclass Shop {}\n+Shop\\Mail\\Sender::run();"],
    [
      "what is spread into an object that is exported twice",
      '== base.js\nmodule.exports = { size: 1 };\n== all.js\nconst base = require("./base");\nmodule.exports = exports.default = { zoom: 1, ...base };\n== a.js\nconst all = require("./all");\n+console.log(all.size);',
    ],
    [
      "a library's class that an editor's helper declares in part",
      "== types/_ide_dates.php\n<?php\nnamespace Dates { class Day {} }\n== a.php\n<?php\n+\\Dates\\Day::now();",
    ],
    ["a class that is handed to a helper", `${clock("this.logInfo()")}\nlogger.addLevels(Clock);`],
    ["an object that hands itself to a helper", clock("logger.addLevels(this); this.logInfo()")],
    [
      "a class that only a stub shows",
      "== index.pyi\nclass Index:\n    def add(self): ...\n== a.py\nfrom index import Index\n+Index().clear()",
    ],
    [
      "a library's class that a test reopens",
      "== spec/support/big_number.rb\nclass BigNumber\n  def show\n  end\nend\n== app/a.rb\n+BigNumber.new.round_up(2)",
    ],
    [
      "a base whose namespace has its name",
      `== Audio/Audio.cs
namespace Shop.Audio { public class Audio : Item { } }
== Item.cs
namespace Shop { public class Sound { } public class Item { public Sound Audio { get; set; } public int Size { get; set; } } }
== Book.cs
namespace Shop { public class Book : Audio.Audio { } }
== Shelf.cs
namespace Shop { class Shelf { int Of(Book book) {
+  return book.Size;
} } }`,
    ],
    ["a short word that a gem gives every object", `${connector("agree")}\n== bin/run.rb\nBank.new`],
    [
      "a gem's class that is reopened in the project's folder",
      "== lib/shop/faraday/response.rb\nmodule Faraday\n  class Response\n    def self.blank\n+      build_empty(default_body)\n    end\n  end\nend",
    ],
    [
      "a method named `cast` that is given keywords",
      "== a.py\nclass Auth:\n    pass\ndef f(media, rest):\n+    return media.cast(auth=Auth(), **rest).title",
    ],
  ],
});

const CRON =
  "== cron.js\nexport class Cron {\n  run(job) {\n    job.start.call(this.owner);\n+    return this.settings.zone;\n  }\n}\n";

markedCases("unknown-member", {
  faulty: [
    [
      "a field that only an unrelated object is given",
      `${CRON}== b.js\nexport function load(database) {\n  database.settings = {};\n}`,
      { title: "`Cron` has no member `settings`" },
    ],
    [
      "a module's member that other code only has as a key",
      "== log.js\nfunction warn() {}\nmodule.exports = { warn };\n== b.js\nexports.add = (colours) => { colours['warning'] = 1; };\n== a.js\nconst log = require('./log');\n+log.warning('late');",
      { line: 2 },
    ],
  ],
  safe: [
    [
      "a field that a file which knows the class sets",
      `${CRON}== b.js\nimport { Cron } from "./cron.js";\nexport function load(timer) {\n  timer.settings = {};\n}`,
    ],
    [
      "a field that is set on a variable of a like name",
      `${CRON}== b.js\nexport function load(nightlyCron) {\n  nightlyCron.settings = {};\n}`,
    ],
  ],
});

markedCases("unknown-member", {
  faulty: [
    [
      "an enum's member that other code only compares or passes",
      "== status.py\nfrom enum import Enum\nclass Status(Enum):\n    FIRING = 1\n== b.py\nimport logging\ndef f(level):\n    if level == logging.INFO:\n        setup(logging.INFO, force=True)\n== a.py\nfrom status import Status\n+DEFAULT = Status.INFO",
      { title: "`Status` has no member `INFO`" },
    ],
  ],
  safe: [
    [
      "a field that a loop or a context sets",
      "== b.py\ndef f(job):\n    with open(1) as job.log:\n        pass\n    for job.row in []:\n        pass\n== a.py\nclass Job:\n    def run(self):\n+        return self.log, self.row\n        pass",
    ],
  ],
});

const served = (visibility, call) =>
  `== app/Repo.php\n<?php\nnamespace App;\nclass Repo { public function find($id) {} }\n== app/A.php\n<?php\nnamespace App;\nclass A {\n  ${visibility} $repo;\n  public function __construct(Repo $repo) { $this->repo = $repo; }\n  public function f() {\n+    return ${call};\n  }\n}`;

markedCases("unknown-member", {
  faulty: [
    [
      "a field that only the constructor types",
      served("protected", "$this->repo->findOne(1)"),
      { title: "`Repo` has no member `findOne`" },
    ],
    ["what a container gives for a class", served("public", "app(Repo::class)->findOne(1)"), { line: 7 }],
  ],
  safe: [
    [
      "an enum's method on a member that is given an object",
      "== a.py\nfrom enum import Enum\nclass Scene:\n    pass\nclass Chat(Enum):\n    SHEET = Scene()\n    def title(self):\n        pass\n+Chat.SHEET.title()",
    ],
    [
      "a method that a class with no name has",
      "== a.php\n<?php\nclass Job {\n  function run() {\n+    return $this->step();\n  }\n}\n$job = new class extends Job { function step() {} };\n" +
        Array.from({ length: 400 }, (_, at) => `== f${at}.php\n<?php\nfunction f${at}() {}\n`).join(""),
    ],
    [
      "a library's type of the same name",
      "== Search/File.cs\nnamespace Shop.Search;\npublic class File { }\n== Store.cs\nnamespace Shop.Files;\nclass Store {\n  void Save() {\n+    File.Delete(path);\n  }\n}",
    ],
    [
      "a property from an extension block",
      "== Book.cs\nnamespace Shop;\npublic class Book { }\n== More.cs\nnamespace Shop;\nstatic class More {\n  extension(Book book) {\n    public bool IsDue => true;\n  }\n}\n== A.cs\nnamespace Shop;\nclass A {\n  bool F(Book book) {\n+    return book.IsDue;\n  }\n}",
    ],
    [
      "a member that a loop gives to a class",
      "== problem.js\nclass Problem {}\nfor (const key of KINDS)\n  Problem[key] = make(key);\nmodule.exports = Problem;\n== a.js\nconst Problem = require('./problem');\n+throw Problem.user.notFound();",
    ],
    [
      "a field among the targets of one assignment",
      "== a.py\nclass Server:\n    def start(self):\n        self.manager, self.info, *_ = launch()\n    def stop(self):\n+        self.manager.stop()\n        pass",
    ],
    ["a field that any code may set", served("public", "$this->repo->findOne(1)")],
  ],
});

const eloquent = (code) =>
  `== app/Pet.php\n<?php\nnamespace App;\nuse Illuminate\\Database\\Eloquent\\Model;\nclass Pet extends Model {\n  public function isAdopted() {}\n  public function scopeHungry($query) {}\n}\n== app/a.php\n<?php\nnamespace App;\nfunction f(Pet $pet) {\n+  return ${code};\n}`;
const django = (code) =>
  `== a.py\nfrom django.db import models\nclass Pet(models.Model):\n    def f(self):\n+        return ${code}\n        pass`;
const filled = (more) =>
  `== a.py\nclass Job:\n    def __init__(self, **given):\n        self.__dict__.update(given)\n    def run(self):\n+        return self.on_done()\n        pass\n${more}`;

markedCases("unknown-member", {
  faulty: [
    [
      "a method that no Eloquent model has",
      eloquent("$pet->isRehomed()"),
      { title: "`Pet` has no member `isRehomed`" },
    ],
    ["a method that no Django model has", django("self.is_rehomed()"), { line: 4 }],
    ["a method of a class whose fields are computed", filled(""), { line: 5 }],
  ],
  safe: [
    [
      "what Eloquent gives",
      eloquent("[$pet->isDirty(), $pet->hungry(), $pet->whereBreed(1), $pet->breed, Pet::jsonPaginate()]"),
    ],
    ["what Django gives", django("self.full_clean(), self.get_breed_display(), self.visits.all()")],
    ["a function that other code hands over as a field", filled("== b.py\nJob(on_done=print)")],
  ],
});

markedCases("unknown-member", {
  faulty: [
    [
      "a function of a module that runs queries with `exec`",
      "== db.py\ndef load(session):\n    return session.exec(1)\n== a.py\nimport db\n+db.load_all()",
      { line: 2 },
    ],
    [
      "a method of a Stimulus controller",
      '== a.js\nimport { Controller } from "@hotwired/stimulus";\nexport default class Tabs extends Controller {\n  connect() {\n+    this.dispatch(this.showFirst(this.panelTarget));\n  }\n}',
      { title: "`Tabs` has no member `showFirst`" },
    ],
  ],
  safe: [
    [
      "a method that a helper gives a controller",
      '== a.js\nimport { Controller } from "@hotwired/stimulus";\nexport default class Tabs extends Controller {\n  connect() {\n    useTransition(this);\n+    this.enter();\n  }\n}',
    ],
  ],
});

markedCases("unknown-member", {
  faulty: [
    [
      "a constant that a table lacks",
      "== urls.js\nconst urls = { HELP_PAGE: '/help' };\nmodule.exports = urls;\n== a.js\nconst urls = require('./urls');\n+open(urls.FAQ_PAGE);",
      { line: 2 },
    ],
  ],
  safe: [
    [
      "a constant that the table has",
      "== urls.js\nconst urls = { HELP_PAGE: '/help' };\nmodule.exports = urls;\n== a.js\nconst urls = require('./urls');\n+open(urls.HELP_PAGE);",
    ],
  ],
});
