import { resolves } from "../resolution-cases.ts";

resolves({
  "modules, use and crates": `
== core/Cargo.toml
[package]
name = "shop-core"
== core/src/lib.rs
pub mod money;
mod orders;
pub use money::total as sum;
== core/src/money/mod.rs
pub fn total(n: u8) -> u8 { n } @def
mod tests {
    use super::*;
    fn a() { assert_eq!(total(1), 1); } @call
}
== core/src/orders.rs
use crate::money::{self, total as add};
fn total(n: u8) {}
fn run() {
    add(1); @call
    money::total(1); @call
    super::money::total(1); @call
    total(1);
}
== cli/Cargo.toml
[package]
name = "cli"
== cli/src/main.rs
fn main() {
    shop_core::sum(1); @call
    library::money::total(1);
}
`,
  receivers: `
== src/lib.rs
mod cart;
mod shop;
== src/cart.rs
pub struct Cart { len: usize }
impl Cart {
    pub fn open() -> Result<Self, Error> { todo!() }
    pub fn len(&self) -> usize { self.len } @def
    fn twice(&self) { Self::len(self); } @call
}
== src/shop.rs
use crate::cart::Cart;
use std::sync::Arc;
struct Gift(Cart);
enum Held { One(String, Cart), Named { cart: Box<Cart> } }
impl std::ops::Deref for Gift { type Target = Cart; }
fn each<F: Fn(&Cart)>(visit: F) {}
fn run(all: Vec<Cart>, shared: Arc<Cart>, gift: Gift, maybe: Option<Cart>) {
    Cart::open()?.len(); @call
    shared.len(); @call
    gift.0.len(); @call
    gift.len(); @call
    all.iter().map(|one| one.len()); @call
    each(|one| { one.len(); }); @call
    if let Some(one) = maybe { one.len(); } @call
    if let Err(error) = Cart::open() { error.len(); }
    all[1..].len();
    for (at, one) in all.iter().enumerate() { one.len(); } @call
    match library::next() {
        Held::One(_, one) => one.len(), @call
        Held::Named { cart } => cart.len(), @call
        Held::One(text, _) => text.len(),
    };
}
`,
  traits: `
== src/lib.rs
trait Store { fn save(&self); }
struct Disk;
impl Store for Disk {
    fn save(&self) {} @def
}
fn a(disk: Disk) { disk.save(); } @call
fn b(store: &dyn Store) { store.save(); } @likely
fn c<S: Store>(store: S) { store.save(); } @likely
`,
  "attributes are not calls": `
== src/lib.rs
fn any(a: u8) {} @def
#[cfg(any(unix))]
fn run() { any(1); } @call
`,
  macros: `
== src/macros.rs
macro_rules! shout { () => {}; } @def
== src/lib.rs
#[macro_use]
mod macros;
fn run() { shout!(); } @call
`,
});
