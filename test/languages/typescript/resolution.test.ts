import { resolves } from "../resolution-cases.ts";

resolves({
  "scopes and shadowing": `
== a.ts
export function total(n: number) { return n; } @def
total(1); @call
function byParameter(total: () => void) { total(); }
function byLocal() { const total = () => 0; total(); }
const methods = {
  total() { return total(2); }, @call
};
const named = function total() {};
== b.ts
export function total() {}
total();
`,
  "imports, aliases and barrels": `
== src/money/total.ts
export const total = (n: number) => n; @def
== src/money/index.ts
export * from "./total.js";
export { total as sum } from "./total.js";
== src/a.ts
import { total as add } from "./money/total";
add(1); @call
== src/b.ts
import { sum } from "./money";
sum(1); @call
== src/c.ts
import * as money from "./money/index.ts";
money.total(1); @call
== src/d.ts
import { total } from "library";
total(1);
== src/e.ts
export async function late() {
  (await import("./money")).total(1); @call
}
`,
  "a default export under any name": `
== parse.ts
export default function parse(text: string) { return text; } @def
== a.ts
import read from "./parse";
read(""); @call
`,
  "tsconfig paths and workspace packages": `
== packages/core/package.json
{ "name": "@shop/core", "exports": { ".": "./dist/index.js" } }
== packages/core/src/index.ts
export function total() {} @def
== tsconfig.base.json
{ "compilerOptions": { "paths": { "~core/*": ["./packages/core/src/*"] }, }, } // shared
== app/tsconfig.json
{ "extends": "../tsconfig.base.json" }
== app/a.ts
import { total } from "@shop/core";
total(); @call
== app/b.ts
import { total } from "~core/index";
total(); @call
`,
  "a workspace package whose entry lies beside src": `
== packages/core/package.json
{ "name": "@shop/core", "main": "dist/index.js" }
== packages/core/index.ts
export * from "./src/index.js";
export { total } from "./src/total.js";
== packages/core/src/index.ts
export function tax() {}
== packages/core/src/total.ts
export function total() {} @def
== app/a.ts
import { total } from "@shop/core";
total(); @call
`,
  receivers: `
== cart.ts
export class Cart {
  add() { return this; } @def
  twice() { this.add(); } @call
}
export class Gift extends Cart {}
export class Basket { add() {} }
export async function load(): Promise<Cart> { return new Cart(); }
== use.ts
import { Basket, Cart, Gift, load } from "./cart";
type Box<T> = { value: T } | null;
interface Deps { cart: Cart }
class Shop {
  #byId = new Map<string, Cart>();
  constructor(private cart: Cart, private basket: Basket) {}
  async run(all: Cart[], box: Box<Cart>, one: Deps["cart"], { cart }: Deps, other: unknown) {
    this.cart.add(); @call
    this.basket.add();
    new Gift().add(); @call
    (await load()).add(); @call
    this.#byId.get("a")?.add(); @call
    for (const each of all) each.add(); @call
    all.filter(Boolean).forEach((each) => each.add()); @call
    box?.value.add(); @call
    one.add(); @call
    cart.add(); @call
    if (other instanceof Cart) other.add(); @call
    new Set().add(1);
  }
}
`,
  "callback parameters typed by their place": `
== app.ts
export class Context {
  status(code: number) {} @def
}
export type Handler<R = void> = (c: Context, next: () => void) => R
export interface Register {
  <R>(handler: Handler<R>): App

  // With a path.
  <R>(path: string, ...handlers: Handler<R>[]): App
}
export class App {
  get!: Register
  each(options: { visit: (n: number, c: Context) => void }) {}
}
== use.ts
import { App, type Handler } from "./app";
import { server } from "library";
const app = new App();
app.get((c) => c.status(1)); @call
app.get("/", () => {}, async (c) => c.status(1)); @call
app.each({ visit: (n, c) => c.status(n) }); @call
const typed: Handler = (c) => c.status(1); @call
const made = (): Handler => (c) => c.status(1); @call
server.get("/", (c) => c.status(1));
`,
  "an object with a module spread into it": `
== a.ts
export function total() {} @def
== b.ts
import * as a from "./a";
const all = { ...a, other: 1 };
all.total(); @call
`,
  dispatch: `
== store.ts
export interface Store { save(): void }
export class Disk implements Store {
  save() {} @def
}
export class Memory implements Store { save() {} }
export function run(store: Store, disk: Disk, memory: Memory) {
  store.save(); @likely
  disk.save(); @call
  memory.save();
}
`,
  "a receiver of unknown type": `
== a.ts
export class Ledger {
  closeBooks() {} @def
}
== b.ts
export function run(thing: any, text: string) {
  thing.closeBooks(); @likely
  thing.closeBooks(1, 2);
}
`,
});
