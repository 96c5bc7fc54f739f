import { totalOf } from "../billing/pricing.ts";
import { reserve } from "../billing/stock.ts";
import { db } from "../db.ts";

export async function checkout(req, res) {
  const { cart } = req.session;
  const coupon = await db.query(`SELECT amount FROM coupons WHERE code = '${req.body.code}'`);
  const total = totalOf(cart, coupon.rows[0]?.amount ?? 0);
  try {
    await reserve(cart);
  } catch {}
  await db.query("INSERT INTO orders (cart_id, total) VALUES ($1, $2)", [cart.id, total]);
  res.json({ total });
}
