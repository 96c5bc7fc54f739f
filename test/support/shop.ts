/** A small repository, and edits to it that the rules find. */
const route = (name, line) => `export async function ${name}(req, res) {\n  ${line}\n}\n`;
const file = (...routes) => `import { db } from "./db.ts";\n\n${routes.join("\n")}`;

export const SAFE = 'res.json(await db.query("SELECT id FROM orders WHERE status = $1", [req.query.status]));';
export const INJECTED = 'res.json(await db.query("SELECT id FROM orders WHERE status = " + req.query.status));';
export const SWALLOWED = "try { await db.refund(req.params.id); } catch {}";

export const orders = (list, refund = "await db.refund(req.params.id);") => ({
  "src/orders.ts": file(route("list", list), route("refund", refund)),
});

export const SHOP = { "src/db.ts": "export const db = connect();\n", "README.md": "# Shop\n", ...orders(SAFE) };

export const DROP = { "migrations/002_drop.sql": "ALTER TABLE orders DROP COLUMN note;\n" };
