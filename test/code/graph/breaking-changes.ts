export const BREAKING = {
  "JavaScript: a function that is hung on a shared object": `
== user/index.js
const User = module.exports;
require("./bans")(User);
require("./jobs")(User);
User.check = (uid) => User.exists(uid); @broken
== user/bans.js
module.exports = function (User) {
-  User.exists = async function (uid) {
+  User.isKnown = async function (uid) {
    return uid > 0;
  };
  User.bans = {};
-  User.bans.add = function (uid) {
+  User.bans.insert = function (uid) {
    return [uid];
  };
};
== user/jobs.js
module.exports = function (User) {
  User.sweep = () => User.exists(1); @broken
};
== app.js
const user = require("./user");
user.exists(1); @broken
user.bans.add(1); @broken
`,
  "JavaScript: a module that is destructured or spread": `
== p.js
-export function price(n) { return n; }
+export function cost(n) { return n; }
== u.js
import * as money from "./p";
const { price } = money; @broken
== v.js
import * as money from "./p";
const api = { ...money };
api.price(1); @broken
`,
  "JavaScript: aliases of Vite and SvelteKit": `
== vite.config.js
export default { resolve: { alias: [{ find: "@", replacement: fileURLToPath(new URL("./src", import.meta.url)) }] } };
== svelte.config.js
export default { kit: { alias: { $shop: "src/lib", "~/*": path.resolve(__dirname, "src", "lib") } } };
== src/lib/p.js
-export function price(n) { return n; }
+export function cost(n) { return n; }
== src/u.js
import { price as a } from "@/lib/p"; @broken
import { price as b } from "$lib/p"; @broken
import { price as c } from "$shop/p"; @broken
import { price as d } from "~/p"; @broken
import { price as e } from "@scope/lib/p";
`,
  "TypeScript: a removal, a rename and an export that is withdrawn": `
== a.ts
-export function gone() {}
-export function hidden() {}
+function hidden() {}
export class Cart {
-  add(n: number) {
+  insert(n: number) {
    return n;
  }
}
== b.ts
import { gone } from "./a"; @broken
import { hidden } from "./a"; @broken
import { Cart } from "./a";
gone(); @broken
new Cart().add(1); @broken
`,
  "TypeScript: an export that is withdrawn beside a field named default": `
== a.ts
export interface Config { default: string }
-export const match = () => 1;
+const match = () => 1;
== b.ts
import { match } from "./a"; @broken
match(); @broken
`,
  "TypeScript: a file that moves and one that is deleted": `
== a.ts -> lib/a.ts
export function moved() {}
== gone.ts
-export default function gone() {}
== b.ts
import { moved } from "./a"; @broken
import other from "./gone"; @broken
`,
  "TypeScript: parameters and constructors": `
== a.ts
-export function f(a: number, b = 1, ...c: number[]) {}
+export function f(a: number, b: number) {}
export class Base {
-  constructor() {}
+  constructor(n: number) {}
}
== b.ts
import { Base, f } from "./a";
f(1); @broken
f(1, 2);
f(1, 2, 3); @broken
f(...all);
new Base(); @broken
class Child extends Base { constructor() { super(); } } @broken
`,
  "JavaScript: a CommonJS rename, and a parameter put before the others": `
== a.js
-exports.total = function (n) {
+exports.sum = function (n) {
  return n;
};
-exports.tax = function (n) {};
+exports.tax = function (rate, n) {};
== b.js
const a = require("./a");
a.total(1); @broken
a.tax(1); @doubtful
`,
  "Python: a removal and a module that moves": `
== shop/__init__.py
VERSION = 1
== shop/money.py -> shop/sums.py
def total(): ...
== shop/cart.py
class Cart:
-    def add(self): ...
    def twice(self):
        self.add() @broken
== app.py
from shop.money import total @broken
`,
  "Python: keywords, defaults and constructors": `
== a.py
-def f(a, b=1, *rest, **more): ...
+def f(a, b=1, *, new): ...
class Base:
-    def __init__(self): ...
+    def __init__(self, n): ...
== b.py
from a import Base, f
f(1) @broken
f(1, new=2)
f(1, old=1, new=2) @broken
f(1, 2, 3, new=2) @broken
f(1, **options)
Base() @broken
class Child(Base):
    def __init__(self):
        super().__init__() @broken
`,
  "Go: a rename, a move to another package and a variadic": `
== go.mod
module shop
== a/a.go
package a
type Cart struct{}
-func (c Cart) Add() {}
+func (c Cart) Insert() {}
-func Sum(all ...int) {}
+func Sum(first int, all ...int) {}
== a/tax.go -> b/tax.go
-package a
+package b
func Tax() {}
== main.go
package main
import "shop/a"
func main() {
  a.Cart{}.Add() @broken
  a.Sum() @broken
  a.Sum(1, 2)
  a.Tax() @broken
}
`,
  "Java: a method named like a field, an overload and a constructor": `
== shop/Cart.java
package shop;
class Cart {
+  Cart(int n) {}
  int size;
-  int size() { return size; }
+  int count() { return size; }
-  void add() {}
  void add(int n, int... more) {}
}
== shop/Use.java
package shop;
class Use {
  void run(Cart cart) {
    cart.size(); @broken
    cart.add(); @broken
    cart.add(1, 2, 3);
    new Cart(); @broken
  }
}
`,
  "Java: a class that moves to another package": `
== shop/Cart.java -> shop/cart/Cart.java
-package shop;
+package shop.cart;
public class Cart {}
== shop/Use.java
package shop;
class Use { Object a = new Cart(); } @broken
`,
  "C#: a rename, a named argument and a constructor": `
== Cart.cs
class Cart {
-  public Cart() {}
+  public Cart(int n) {}
-  public void Add() {}
+  public void Insert() {}
-  public void Pay(int sum = 0) {}
+  public void Pay(int amount = 0) {}
}
== Use.cs
class Use {
  Cart Make() => new(); @broken
  void Run(Cart cart) {
    cart.Add(); @broken
    cart.Pay(sum: 1); @broken
    cart.Pay();
  }
}
`,
  "Rust: a method named like a field, a parameter and a removal": `
== src/lib.rs
mod cart;
use cart::gone; @broken
fn run(c: cart::Cart) {
    c.len(); @broken
    cart::Cart::new(); @broken
}
== src/cart.rs
pub struct Cart { len: u8 }
impl Cart {
-    pub fn new() -> Self { todo!() }
+    pub fn new(len: u8) -> Self { todo!() }
-    pub fn len(&self) -> u8 { self.len }
+    pub fn size(&self) -> u8 { self.len }
}
-pub fn gone() {}
`,
  "PHP: a rename, a constructor and a deleted class": `
== Cart.php
<?php
class Cart {
  private $items;
-  function __construct() {}
+  function __construct($n) {}
-  function items() { return $this->items; }
+  function all() { return $this->items; }
}
== Gift.php
-<?php
-class Gift {}
== use.php
<?php
$cart = new Cart(); @broken
$cart->items(); @broken
new Gift(); @broken
`,
  "Ruby: a rename, a keyword and a constructor": `
== cart.rb
class Cart
-  def initialize; end
+  def initialize(n); end
-  def add
+  def insert
    1
  end
-  def pay(sum: 0); end
+  def pay(amount: 0); end
end
module Money
-  def self.total; end
end
== use.rb
cart = Cart.new @broken
cart.add @broken
cart.pay(sum: 1) @broken
cart.pay
Money.total @broken
`,
};
