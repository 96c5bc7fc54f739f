import { expect, test } from "vitest";
import { subtotal, totalOf } from "../src/billing/pricing.ts";

const cart = { id: "c1", taxRate: 0.2, items: [{ sku: "tea", price: 500, quantity: 2 }] };

test("adds up the items", () => {
  expect(subtotal(cart)).toBe(1000);
});

test("adds tax after the discount", () => {
  expect(totalOf(cart, 100)).toBe(1080);
});
