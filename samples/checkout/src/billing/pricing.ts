import type { Cart } from "./cart.ts";

export function subtotal(cart: Cart): number {
  const charged = cart.items.filter((item) => item.quantity > 0);
  return charged.reduce((sum, item) => sum + item.price * item.quantity, 0);
}

export function totalOf(cart: Cart, discount: number): number {
  return Math.round((subtotal(cart) - discount) * (1 + cart.taxRate));
}
