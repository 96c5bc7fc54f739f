export const SAFE = {
  "TypeScript: callers updated, code moved and re-exported, a built-in and a library taking over": `
== a.ts
-export function old() {}
+export function fresh() {}
-export function moved() {}
+export { moved } from "./c";
-export function merge() {}
+export * from "library";
-export function made() {}
+export const { made } = build();
-function structuredClone(a: object) {}
structuredClone({});
== c.ts
+export function moved() {}
== b.ts
-import { old } from "./a";
-old();
+import { fresh } from "./a";
+fresh();
import { made, merge, moved } from "./a";
moved(); merge(); made();
`,
  "TypeScript: a file that becomes a folder": `
== a.ts -> a/index.ts
-export function f() {}
+export function f(n = 1) {}
== b.ts
import { f } from "./a";
f();
`,
  "TypeScript: inherited, an override removed, overloads and a declared type": `
== a.ts
import { Emitter } from "library";
export class Base {
+  add() {}
}
export class Cart extends Base {
-  add() {}
-  toString() { return ""; }
}
export class Bus extends Emitter {
-  emit() { super.emit(); }
}
-export function f(a: number) {}
+export function f(a: number): void;
+export function f(a: number, b: number): void;
+export function f(...all: number[]) {}
-export const g: (a: number, b: number) => void = (a, b) => {};
+export const g: (a: number, b: number) => void = (a) => {};
== b.ts
import { Bus, Cart, f, g } from "./a";
new Cart().add(); new Cart().toString(); new Bus().emit(); f(1); g(1, 2);
`,
  "TypeScript: a function becomes a wrapped constant, a method a field, and a class an import": `
== a.ts
-export function f(n: number) {}
+export const f = memoize((n: number) => {});
-class Queue {}
+import { Queue } from "library";
export class Cart {
-  add() {}
+  add = debounce(() => {});
  queue = new Queue();
}
== b.ts
import { Cart, f } from "./a";
f(1); new Cart().add();
`,
  "JavaScript: a script's function moves, and a last parameter is optional": `
== public/a.js
-function showMenu() {}
-function open(a) {}
+function open(a, options) { if (options) a(); }
showMenu(); open(1);
== public/b.js
+function showMenu() {}
`,
  "JavaScript: CommonJS exports in other forms": `
== a.js
-exports.total = function () {};
-exports.tax = function () {};
+const total = () => {};
+module.exports = { total, ...require("./tax") };
== tax.js
+exports.tax = function () {};
== b.js
const { total, tax } = require("./a");
total(); tax();
`,
  "Python: re-exported, made by assignment, a built-in, and a decorator": `
== a.py
-def moved(): ...
-def first(): ...
-def any(items): ...
+from c import moved
+first, second = make()
any([])
-def f(): ...
+@with_session
+def f(session): ...
== c.py
+def moved(): ...
== b.py
from a import f, first, moved
moved(); first(); f()
`,
  "Python: subclasses, mixins, a library's base and a dataclass": `
== a.py
from library import View
class Base:
-    def step(self): raise NotImplementedError
    def run(self):
        self.step()
class Child(Base):
    def step(self): ...
class Saves:
-    def check(self): ...
    def save(self):
        self.check()
class Checks:
+    def check(self): ...
    pass
class Page(View):
-    def render(self):
+    def draw(self):
        super().render()
    def show(self):
        self.render()
+@dataclass
class Point:
-    def __init__(self, x): ...
+    x: int
Point(1)
`,
  "Python: a private method that its class's body names gets annotations": `
== a.py
class Frozen:
-    def _fail(self, key): ...
+    def _fail(self, key: str) -> None: ...
-    pop = _fail
+    clear = pop = _fail
`,
  "TypeScript and Python: moved to a module that is not among the files": `
== a.ts
-export function f() {}
-function g() {}
+export { f } from "./generated";
+import { g } from "./generated";
g();
== b.ts
import { f } from "./a";
f();
== shop/a.py
-def f(): ...
+from .generated import f
f()
== shop/b.py
from .a import f
f()
`,
  "Python: a method becomes a property that gives a function": `
== a.py
class Cart:
-    def pay(self, n): ...
+    @property
+    def pay(self): return self.till.pay
Cart().pay(1)
`,
  "C#: a struct gets a constructor": `
== A.cs
struct Point {
+  public Point(int x) {}
}
class Use { object a = new Point(); }
`,
  "Go: moved within the package, build-tag twins, promoted and a built-in": `
== go.mod
module shop
== a.go
package shop
import "sync"
-func moved() {}
-func min(a, b int) int { return a }
type Cart struct{ sync.Mutex }
-func (c *Cart) Lock() { c.Mutex.Lock() }
+func pair() (int, int) { return 1, 2 }
-func sum(a int) {}
+func sum(a, b int) {}
== b.go
package shop
+func moved() {}
func run(c *Cart) { moved(); min(1, 2); c.Lock(); open() }
-func more() { sum(1) }
+func more() { sum(pair()) }
== open_plan9.go
-//go:build plan9
-package shop
-func open() {}
== open_unix.go
//go:build unix
package shop
func open() {}
`,
  "Java: pulled up, an override removed, varargs, Lombok and a record": `
== shop/Cart.java
package shop;
class Base {
+  void add() {}
}
class Cart extends Base {
-  void add() {}
-  @Override public String toString() { return ""; }
-  void pay(int a, int b) {}
+  void pay(int... all) {}
}
class Item {
-  int price;
-  public int getPrice() { return price; }
+  @Getter int price;
}
-class Point { Point(int x) {} int x() { return 1; } }
+record Point(int x) {}
== shop/Use.java
package shop;
class Use {
  void run(Cart cart, Item item) { cart.add(); cart.toString(); cart.pay(1, 2); item.getPrice(); new Point(1).x(); }
}
`,
  "Java: a library's class takes over, and a class moves with its users": `
== shop/Pair.java
-package shop;
-class Pair { static Pair of() { return null; } }
== shop/Cart.java -> shop/cart/Cart.java
-package shop;
+package shop.cart;
public class Cart { public void add() {} }
== shop/Use.java
package shop;
+import org.library.*;
+import shop.cart.Cart;
class Use { void run() { new Pair(); Pair.of(); new Cart().add(); } }
`,
  "C#: moved to another part, turned into an extension, and a primary constructor": `
== Cart.cs
partial class Cart {
-  public void Add() {}
-  public void Pay(int n) {}
  public void Pay() {}
}
-class Item { public Item(int n) {} }
+class Item(int n) {}
== More.cs
+partial class Cart { public void Add() {} }
+static class Extensions { public static void Pay(this Cart cart, int n) {} }
== Use.cs
class Use { void Run(Cart cart) { cart.Add(); cart.Pay(1); new Item(1); } }
`,
  "C#: a library's extension takes over": `
== Extensions.cs
-static class Extensions { public static void Chunk(this IEnumerable<int> all, int n) {} }
== Use.cs
class Use { void Run(IEnumerable<int> all) { all.Chunk(2); } }
`,
  "Rust: re-exported, derived, a trait's default, and cfg twins": `
== src/lib.rs
mod cart;
+mod money;
fn run(c: cart::Cart) { cart::total(); c.size_hint(); c.clone(); c.save(); cart::open(); }
== src/cart.rs
-pub fn total() {}
+pub use crate::money::total;
+#[derive(Clone)]
pub struct Cart;
-impl Clone for Cart { fn clone(&self) -> Self { Cart } }
impl Iterator for Cart {
-    fn size_hint(&self) {}
}
-impl Cart { pub fn save(&self) {} }
+pub trait Saves { fn save(&self) {} }
+impl Saves for Cart {}
-#[cfg(windows)]
-pub fn open() {}
#[cfg(unix)]
pub fn open() {}
== src/money.rs
+pub fn total() {}
`,
  "Rust: a method moves to a blanket implementation": `
== src/lib.rs
pub struct Cart;
-impl Cart { pub fn describe(&self) {} }
+trait Describes { fn describe(&self) {} }
+impl<T> Describes for T {}
fn run(c: Cart) { c.describe(); }
`,
  "PHP: moved to a trait, a polyfill dropped, a catch-all and spare arguments": `
== a.php
<?php
-if (!function_exists("hrtime")) { function hrtime() {} }
+trait Adds { function add() {} }
class Cart {
-  function add() {}
+  use Adds;
}
class Proxy {
-  function pay() { return 1; }
+  function __call($name, $arguments) {}
}
-function f($a) {}
+function f() { return func_get_args(); }
== b.php
<?php
hrtime(); (new Cart())->add(); (new Proxy())->pay(); f(1);
`,
  "Ruby: generated, delegated, moved to a sibling module, and options as a hash": `
== a.rb
class Cart
-  def size; @size; end
-  def owner; end
-  def pay(sum: 0); end
-  def total; end
+  attr_reader :size
+  delegate :owner, to: :shop
+  def pay(options = {}); end
+  def sum; end
+  alias total sum
end
module Saves
-  def check; end
  def save = check
end
module Checks
+  def check; end
end
== b.rb
cart = Cart.new
cart.size; cart.owner; cart.pay(sum: 1); cart.total
`,
  "Ruby: methods made in a loop or by Struct": `
== a.rb
class Cart
-  def paid?; end
+  STATES.each { |state| define_method("#{state}?") { true } }
end
-class Point
-  def x; end
-end
+Point = Struct.new(:x)
== b.rb
Cart.new.paid?
Point.new.x
`,
};
