import { expect } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";
import { ruleCases } from "../../../support/rule-cases.ts";

const django = (step, setting = "") =>
  `from django.db import migrations, models\n\nclass Migration(migrations.Migration):\n    ${setting}\n    operations = [${step}]\n`;
const altered = (field) => django(`migrations.AlterField(model_name="cart", name="note", field=models.${field})`);
const FIRST = {
  "shop/migrations/0001_initial.py": django(
    'migrations.CreateModel(name="Cart", fields=[("note", models.CharField(max_length=200, null=True)), ("code", models.CharField(max_length=5))])',
  ),
};
const next = (field) => ({ "shop/migrations/0003_next.py": altered(field) });

changeCases("destructive-migration", {
  faulty: [
    [
      "an edit to a merged step for data, as a nit",
      { "db/migrations/002_a.sql": "UPDATE carts SET note = 1 WHERE id > 0;\n" },
      { "db/migrations/002_a.sql": "UPDATE carts SET note = 1 WHERE note IS NULL;\n" },
      { severity: "Low" },
    ],

    [
      "text that becomes a number",
      FIRST,
      next("IntegerField(null=True)"),
      { title: "`cart.note` is narrowed to `integer`", severity: "High" },
    ],
    [
      "a shorter field",
      FIRST,
      next("CharField(max_length=100, null=True)"),
      { detail: expect.stringContaining("varchar(200)") },
    ],
    ["a field that becomes required", FIRST, next("CharField(max_length=200)"), { severity: "Low" }],
  ],
  safe: [
    [
      "a further step for a coming release",
      { "migrations/v2.1.0.sql": "ALTER TABLE carts ADD a int;\n" },
      { "migrations/v2.1.0.sql": "ALTER TABLE carts ADD a int;\nALTER TABLE carts ADD b int;\n" },
    ],

    ["a longer field", FIRST, next("TextField(null=True)")],
    ["new choices", FIRST, next("CharField(max_length=200, null=True, choices=[])")],
    [
      "a field that is longer than it last was",
      { ...FIRST, "shop/migrations/0002_cut.py": altered("CharField(max_length=10, null=True)") },
      next("CharField(max_length=100, null=True)"),
    ],
    ["a field with no history", { "README.md": "# Shop\n" }, next("CharField(max_length=5)")],
  ],
});

const INDEX = "CREATE INDEX CONCURRENTLY carts_note ON carts (note);";
const rails = (setting, mark) =>
  `class Index < ActiveRecord::Migration[7.1]\n  ${setting}\n  def change\n${mark}    add_index :carts, :note, algorithm: :concurrently\n  end\nend`;
const ADD = 'AddIndexConcurrently("cart", index)';

ruleCases("destructive-migration", {
  faulty: [
    ["a concurrent index after BEGIN", "db/migrations/002_a.sql", `BEGIN;\n»${INDEX}\nCOMMIT;`],
    ["one in goose's transaction", "db/migrations/002_a.sql", `-- +goose Up\n»${INDEX}`],
    [
      "one in Rails' transaction",
      "db/migrate/2_index.rb",
      rails("", "»"),
      { suggested_fix: expect.stringContaining("disable_ddl_transaction!") },
    ],
    ["one in Django's transaction", "shop/migrations/0002_a.py", django(`\n»${ADD}`)],
  ],
  safe: [
    ["a concurrent index after COMMIT", "db/migrations/002_a.sql", `BEGIN;\nSELECT 1;\nCOMMIT;\n${INDEX}`],
    ["goose with no transaction", "db/migrations/002_a.sql", `-- +goose NO TRANSACTION\n-- +goose Up\n${INDEX}`],
    ["Rails with no transaction", "db/migrate/2_index.rb", rails("disable_ddl_transaction!", "")],
    ["Django with no transaction", "shop/migrations/0002_a.py", django(ADD, "atomic = False")],
  ],
});
