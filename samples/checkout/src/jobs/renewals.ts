import type { Cart } from "../billing/cart.ts";
import { reserve } from "../billing/stock.ts";

export async function renew(cart: Cart): Promise<void> {
  await reserve(cart);
}
