import { hunk, newFile } from "../test/support/diffs.ts";

const handler = (name) => `
+orders.get("/${name}/:id", async (req, res) => {
+  const page = Math.max(1, Number(req.query.page ?? 1));
+  const filters: string[] = ["customer_id = $1"];
+  const values: unknown[] = [req.user.id];
+  if (typeof req.query.status === "string") {
+    values.push(req.query.status);
+    filters.push(\`status = $\${values.length}\`);
+  }
+  try {
+    const sql = \`SELECT id, total FROM ${name} WHERE \${filters.join(" AND ")} OFFSET \${page * PAGE_SIZE}\`;
+    const { rows } = await db.query(sql, values);
+    for (const row of rows) {
+      row.total = formatMoney(row.total, req.user.locale);
+    }
+    res.json({ page, rows });
+  } catch (error) {
+    logger.error({ error }, "listing ${name} failed");
+    res.sendStatus(500);
+  }
+});`;

const report = (name) => `
def ${name}_totals(session, since, currency=None):
    """Sums the ${name} since a date, by customer."""
    totals = defaultdict(Decimal)
    for row in session.execute(${name.toUpperCase()}_QUERY, {"since": since}):
        if currency is not None and row.currency != currency:
            continue
        totals[row.customer_id] += row.amount
    return sorted(totals.items(), key=lambda item: item[1], reverse=True)

`;

const NAMES = ["orders", "refunds", "invoices", "credits", "returns", "quotes"];

/** 200 changed lines: six TypeScript hunks without their files, a new Python file, and one Go hunk with a fault. */
export const USUAL_DIFF = [
  ...NAMES.map((name) =>
    hunk(
      `src/routes/${name}.ts`,
      `   res.json(rows);\n });\n ${handler(name)}\n \n orders.post("/", async (req, res) => {\n   const order = parse(req.body);`,
      40,
    ),
  ),
  newFile(
    "reports/totals.py",
    `from collections import defaultdict\nfrom decimal import Decimal\n\nfrom .queries import *\n\n${NAMES.map(report).join("")}`,
  ),
  hunk(
    "internal/api/search.go",
    [
      " \tdefer span.End()",
      '+\tname := r.FormValue("name")',
      '+\trows, err := s.db.Query("SELECT id FROM users WHERE name = \'" + name + "\'")',
      ...[
        "+\tif err != nil {",
        "+\t\treturn err",
        "+\t}",
        "+\tdefer rows.Close()",
        "+\tvar ids []int",
        "+\tfor rows.Next() {",
      ],
      ...[
        "+\t\tvar id int",
        "+\t\tif err := rows.Scan(&id); err != nil {",
        "+\t\t\treturn err",
        "+\t\t}",
        "+\t\tids = append(ids, id)",
        "+\t}",
      ],
      ...["+\treturn respond(w, ids)", "-\treturn errNotImplemented", " }"],
    ].join("\n"),
    80,
  ),
].join("");
