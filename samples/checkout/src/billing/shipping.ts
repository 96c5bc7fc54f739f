import type { Cart } from "./cart.ts";
import { subtotal } from "./pricing.ts";

const FREE_FROM = 5000;

export function shipsFree(cart: Cart): boolean {
  return subtotal(cart) >= FREE_FROM;
}
