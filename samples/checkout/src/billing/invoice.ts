import type { Cart } from "./cart.ts";
import { subtotal, totalOf } from "./pricing.ts";

export function invoiceFor(cart: Cart) {
  return { cart: cart.id, net: subtotal(cart), gross: totalOf(cart) };
}
