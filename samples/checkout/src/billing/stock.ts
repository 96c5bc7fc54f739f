import { db } from "../db.ts";
import type { Cart } from "./cart.ts";

export async function reserve(cart: Cart): Promise<void> {
  for (const item of cart.items) {
    await db.query("UPDATE stock SET held = held + $1 WHERE sku = $2", [item.quantity, item.sku]);
  }
}
