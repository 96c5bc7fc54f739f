import { expect, test } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";
import { hunk, newFile } from "../../../support/diffs.ts";
import { linesReported, ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

const RULE = "destructive-migration";
const BLOCKED = { label: "BLOCKED", severity: "High", options: expect.any(Array) };
const HIGH = { label: "important" };
const SQL = "db/migrations/0042_tidy.sql";
const alembic = (up, down = "pass") => [
  "alembic/versions/0a1b2c3d4e5f_a.py",
  `def upgrade():\n${up.replace(/^/gm, "    ")}\n\ndef downgrade():\n    ${down}`,
];
const django = (operations) => [
  "shop/migrations/0007_a.py",
  `class Migration(migrations.Migration):\n    operations = [\n${operations}\n    ]`,
];
const rails = (body, method = "change") => [
  "db/migrate/20240101000000_a.rb",
  `class A < ActiveRecord::Migration[7.1]\ndef ${method}\n${body}\nend\nend`,
];
const knex = (up, down = "") => [
  "migrations/20240101_a.js",
  `exports.up = async (knex) => {\n${up}\n};\nexports.down = async (knex) => {\n${down}\n};`,
];
const laravel = (up, down = "") => [
  "database/migrations/2024_01_01_a.php",
  `<?php\nreturn new class extends Migration {\npublic function up() {\n${up}\n}\npublic function down() {\n${down}\n}\n};`,
];
const blueprint = (body, how = "table") => `Schema::${how}('carts', function (Blueprint $t) {\n${body}\n});`;
const ef = (up, down = "") => [
  "Data/Migrations/20240101_A.cs",
  `class A : Migration {\nvoid Up(MigrationBuilder m) {\n${up}\n}\nvoid Down(MigrationBuilder m) {\n${down}\n}\n}`,
];

ruleCases(RULE, {
  faulty: [
    [
      "many drops, as one decision",
      SQL,
      "»DROP TABLE carts;\nDROP TABLE cart_lines;\nALTER TABLE users DROP COLUMN cart_id;",
      {
        ...BLOCKED,
        detail: expect.stringContaining("`carts`, `cart_lines` and `users.cart_id`"),
        evidence: [{ line: 1 }, { line: 2 }, { line: 3 }],
      },
    ],
    [
      "a column that its successor replaces, as a nit",
      SQL,
      "»ALTER TABLE carts DROP COLUMN id;\nALTER TABLE carts RENAME COLUMN uuid TO id;",
      { severity: "Low" },
    ],

    [
      "a column whose values are moved first, as a nit",
      SQL,
      "UPDATE carts SET note = memo;\n»ALTER TABLE carts DROP COLUMN memo;",
      { severity: "Low" },
    ],
    [
      "a column that is only cleared first",
      SQL,
      "UPDATE carts SET seen = 1, memo = NULL WHERE memo > '';\n»ALTER TABLE carts DROP COLUMN memo;",
      BLOCKED,
    ],
    [
      "a table, and not its column too",
      ...django(
        '        migrations.RemoveField(model_name="cart", name="user"),\n        »migrations.DeleteModel(name="Cart"),',
      ),
      BLOCKED,
    ],

    [
      "a dropped table",
      SQL,
      "»DROP TABLE IF EXISTS shop.carts CASCADE;",
      { ...BLOCKED, title: "The migration drops `shop.carts`" },
    ],
    [
      "a column among other actions",
      SQL,
      'ALTER TABLE "carts"\n  ADD note text,\n»  DROP "coupon",\n  DROP CONSTRAINT c;',
      BLOCKED,
    ],
    ["a table of the same name in another schema", SQL, "CREATE TABLE old.carts (id int);\n»DROP TABLE carts;"],
    ["a table dropped and made again", SQL, "»DROP TABLE carts;\nCREATE TABLE carts (id int);"],
    [
      "a drop in a DO block",
      SQL,
      "DO $$ BEGIN\nIF EXISTS (SELECT 1 FROM x) THEN\n»ALTER TABLE carts DROP COLUMN a;\nEND IF; END $$;",
    ],
    ["T-SQL", "sql/V4__a.sql", "IF OBJECT_ID('a') IS NOT NULL\n»DROP TABLE [dbo].[Carts]\nGO", BLOCKED],
    ["an ALTER outside a migrations folder", "sql/carts.sql", "»ALTER TABLE carts DROP COLUMN a;"],
    ["only the up section", SQL, "-- +goose Up\n»DROP TABLE a;\n-- +goose Down\nDROP TABLE b;"],
    ["truncation", SQL, "»TRUNCATE carts;", HIGH],
    ["an unbounded delete", SQL, "»DELETE FROM carts;", HIGH],
    ["a required column", SQL, "»ALTER TABLE carts ADD COLUMN total numeric(9, 2) NOT NULL;", BLOCKED],
    [
      "a column required in a second step",
      SQL,
      "ALTER TABLE carts ADD a int;\n»ALTER TABLE carts ALTER a SET NOT NULL;",
      BLOCKED,
    ],
    ["a renamed column", SQL, "»ALTER TABLE carts RENAME COLUMN a TO b;", { title: "`carts.a` is renamed to `b`" }],
    ["MySQL's CHANGE", SQL, "»ALTER TABLE `carts` CHANGE a b INT;", HIGH],
    ["sp_rename", SQL, "»EXEC sp_rename 'dbo.Carts.A', 'B', 'COLUMN';", HIGH],
    ["a small type", SQL, "»ALTER TABLE carts ALTER COLUMN a TYPE varchar(12);", { severity: "Low" }],
    [
      "a type that the rollback widens",
      SQL,
      "-- migrate:up\n»ALTER TABLE c ALTER a TYPE int;\n-- migrate:down\nALTER TABLE c ALTER a TYPE bigint;",
      HIGH,
    ],
    ["a plain index, as a note", SQL, "»CREATE INDEX i ON carts (a);", { severity: "Info" }],
    [
      "a plain index beside an online one",
      SQL,
      "CREATE INDEX CONCURRENTLY h ON carts (b);\n»CREATE INDEX i ON carts (a);",
      { severity: "Medium" },
    ],
    [
      "Prisma's rebuild without a column",
      "prisma/migrations/2024_a/migration.sql",
      '/* - You are about to drop the column `a` on the `Cart` table. */\nPRAGMA foreign_keys=OFF;\nCREATE TABLE "new_Cart" (id int);\nINSERT INTO "new_Cart" SELECT id FROM "Cart";\n»DROP TABLE "Cart";\nALTER TABLE "new_Cart" RENAME TO "Cart";',
      { title: "The migration drops `Cart.a`" },
    ],
    ["Alembic's drop", ...alembic('»op.drop_column("carts", "a")', 'op.drop_table("b")'), BLOCKED],
    [
      "Alembic's batch",
      ...alembic('with op.batch_alter_table("carts") as b:\n»    b.drop_column("a")'),
      { title: "The migration drops `carts.a`" },
    ],
    [
      "a default that lives in Python",
      ...alembic('»op.add_column("carts", sa.Column("a", sa.Integer(), nullable=False, default=0))'),
      BLOCKED,
    ],
    [
      "Alembic's narrowing",
      ...alembic('»op.alter_column("c", "a", existing_type=sa.String(200), type_=sa.String(length=80))'),
      HIGH,
    ],
    ["raw SQL", ...alembic('op.execute(sa.text("""\n  UPDATE a SET b = 1;\n»  DROP TABLE carts;\n"""))'), BLOCKED],
    ["Django's removal", ...django('»migrations.RemoveField(model_name="cart", name="a"),'), BLOCKED],
    ["Django's required field", ...django('»migrations.AddField("cart", "a", models.IntegerField()),'), BLOCKED],
    ["RunSQL, forwards only", ...django('migrations.RunSQL(\n»"DROP TABLE a",\n"DROP TABLE b"),')],
    ["Rails' removal", ...rails("»remove_column :carts, :a, :string"), BLOCKED],
    ["Rails' change_table", ...rails("change_table :carts do |t|\n»t.string :a, null: false\nend"), BLOCKED],
    ["a heredoc", ...rails("execute <<~SQL.squish\n»  TRUNCATE carts\nSQL", "up"), HIGH],
    ["delete_all", ...rails("»Cart.delete_all", "up"), HIGH],
    [
      "Knex's drop",
      ...knex(
        'await knex.schema.alterTable("carts", (t) => {\n»t.dropColumn("a");\n});',
        'await knex.schema.dropTable("b");',
      ),
      BLOCKED,
    ],
    [
      "Knex's required column",
      ...knex('await knex.schema.table("carts", (t) => {\n»t.integer("a").notNullable();\n});'),
      BLOCKED,
    ],
    ["Laravel's drop", ...laravel(blueprint("»$t->dropColumn(['a']);"), "Schema::drop('b');"), BLOCKED],
    ["PHP's heredoc", ...laravel("DB::statement(<<<SQL\nSELECT 1;\n»DROP TABLE a;\nSQL);"), BLOCKED],
    ["Laravel's required column", ...laravel(blueprint("»$t->string('a');")), BLOCKED],
    ["EF's drop", ...ef('»m.DropColumn(name: "A", table: "Carts");', 'm.DropTable("B");'), BLOCKED],
    [
      "EF's narrowing",
      ...ef(
        '»m.AlterColumn<string>(name: "A", table: "C", type: "nvarchar(90)", nullable: false, oldClrType: typeof(string), oldType: "nvarchar(max)");',
      ),
      HIGH,
    ],
    [
      "SQL run from Go",
      "migrations/0003_a.go",
      'package m\nfunc upCarts(tx *sql.Tx) {\n»tx.Exec("DROP TABLE a")\n}\nfunc downCarts(tx *sql.Tx) {\ntx.Exec("DROP TABLE b")\n}',
    ],
  ],
  safe: [
    [
      "a swap whose copy is put together as it runs",
      "migrations/0003_swap.py",
      'def forward(db):\n    db.execute("create table carts_new (id int)")\n    copy = "insert into carts_new ({0}) select {0} from carts".format(COLUMNS)\n    run_all([copy])\n    db.execute("drop table carts")\n    db.execute("alter table carts_new rename to carts")',
    ],
    [
      "a squash",
      "shop/migrations/0001_squashed_0007_a.py",
      'class Migration(migrations.Migration):\n    replaces = [("shop", "0007_a")]\n    operations = [migrations.DeleteModel(name="Cart")]',
    ],

    [
      "a table that is rebuilt through a temporary copy",
      "migrations/Version20240101.php",
      "<?php\nclass A {\nfunction up() {\n$this->addSql('CREATE TEMPORARY TABLE __temp__' . $this->table('pet') . ' AS SELECT id FROM ' . $this->table('pet'));\n$this->addSql('DROP TABLE ' . $this->table('pet'));\n$this->addSql('CREATE TABLE ' . $this->table('pet') . ' (id INT)');\n$this->addSql('INSERT INTO ' . $this->table('pet') . ' (id) SELECT id FROM __temp__' . $this->table('pet'));\n$this->addSql('DROP TABLE __temp__' . $this->table('pet'));\n}\n}",
    ],

    [
      "a helper that only the rollback calls",
      "migrations/20240101_a.js",
      'exports.down = (knex) => undoIt(knex);\nconst undoIt = (knex) => clear(knex);\nfunction clear(knex) {\n  return knex.schema.dropTable("carts");\n}',
    ],

    ["a down file", "migrations/0042_a.down.sql", "DROP TABLE carts;"],
    [
      "a table of this migration",
      SQL,
      "CREATE TABLE a (b int);\nALTER TABLE a ADD c int NOT NULL;\nCREATE INDEX i ON a (b);\nDROP TABLE public.a;",
    ],
    ["a temporary table", SQL, "DROP TABLE IF EXISTS moved;\nCREATE TEMP TABLE moved (a int);\nTRUNCATE moved;"],
    [
      "drops that lose no data",
      SQL,
      "DROP INDEX i;\nDROP VIEW v;\nALTER TABLE a ALTER b DROP NOT NULL, ALTER c DROP DEFAULT, DROP FOREIGN KEY f, DROP INDEX j, DROP PROJECTION p;",
    ],
    ["words in text", SQL, "-- DROP TABLE a;\nINSERT INTO log VALUES ('TRUNCATE a; DROP TABLE b');"],
    ["a foreign key's action", SQL, "ALTER TABLE a ADD CONSTRAINT f FOREIGN KEY (b) REFERENCES c\nON DELETE CASCADE;"],
    [
      "a default",
      SQL,
      "ALTER TABLE a ADD b int NOT NULL DEFAULT 0, ADD c bigserial NOT NULL, ADD d int CHECK (e IS NOT NULL);",
    ],
    ["a backfill", SQL, "ALTER TABLE a ADD b int;\nUPDATE a SET b = 0;\nALTER TABLE a ALTER COLUMN b SET NOT NULL;"],
    ["a bounded delete", SQL, "DELETE FROM a\nWHERE b < 3;"],
    ["a wider type", SQL, "ALTER TABLE a ALTER COLUMN b TYPE bigint, ALTER COLUMN c TYPE varchar(500);"],
    [
      "SQLite's rebuild",
      SQL,
      "CREATE TABLE a2 (b int);\nINSERT INTO a2 SELECT b FROM a;\nDROP TABLE a;\nALTER TABLE a2 RENAME TO a;",
    ],
    [
      "a rebuild that renames first",
      SQL,
      "ALTER TABLE a RENAME TO a0;\nCREATE TABLE a (b int);\nINSERT INTO a SELECT b FROM a0;\nDROP TABLE a0;",
    ],
    [
      "the body of a function",
      SQL,
      "CREATE FUNCTION f() RETURNS void AS $$ BEGIN TRUNCATE a; END $$ LANGUAGE plpgsql;",
    ],
    ["a schema file", "app/schema.sql", "DROP TABLE IF EXISTS a;\nCREATE TABLE a (b int);"],
    [
      "a server default",
      ...alembic(
        'op.add_column("a", sa.Column("b", sa.Integer(), nullable=False, server_default="0"))',
        'op.drop_column("a", "b")',
      ),
    ],
    [
      "Django's state alone",
      ...django('migrations.SeparateDatabaseAndState(state_operations=[migrations.RemoveField("a", "b")]),'),
    ],
    [
      "Django's optional fields",
      ...django(
        'migrations.AddField("a", "b", models.CharField(blank=True)),\nmigrations.AddField("a", "c", models.DateField(null=True)),\nmigrations.AddField("a", "d", models.ManyToManyField(to="e")),',
      ),
    ],
    [
      "Rails' reversible",
      ...rails(
        "create_table :a do |t|\nt.string :b, null: false\nend\nreversible { |d| d.down { drop_table :c } }\nCart.where(a: 1).delete_all",
      ),
    ],
    [
      "a limit that text already has",
      ...rails("change_column :a, :b, :text, limit: 65_535\nend\ndef down\nchange_column :a, :b, :text", "up"),
    ],
    ["Rails' backfill", ...rails("add_column :a, :b, :string\nA.update_all(b: '')\nchange_column_null :a, :b, false")],
    [
      "Knex's default",
      ...knex('await knex.schema.table("a", (t) => { t.integer("b").notNullable().defaultTo(0); t.dropIndex("c"); });'),
    ],
    ["Laravel's new table", ...laravel(blueprint("$t->string('a');", "create"), "Schema::dropIfExists('carts');")],
    ["EF's default", ...ef('m.AddColumn<int>(name: "A", table: "B", nullable: false, defaultValue: 0);')],
    ["code that is no migration", "app/tables.py", 'def clear(op):\n    op.drop_table("a")'],
  ],
});

const titles = async (diff) =>
  (await review(diff)).findings.filter(({ rule }) => rule === RULE).map(({ title }) => title);

test("an edit to a merged migration is reported, and a new layout is not", async () => {
  expect(await titles(hunk(SQL, "-CREATE TABLE a (b int);\n+CREATE TABLE a (b int, c int);"))).toEqual([
    "A migration that is already merged is edited",
  ]);
  expect(await titles(hunk(SQL, "-DROP TABLE a;\n+-- No longer used.\n+drop table\n+  a;"))).toEqual([]);
  expect(
    await titles(
      hunk("db/migrate/2024_a.rb", " def change\n-  remove_column :a, 'b'\n+  remove_column(:a, \"b\")\n end"),
    ),
  ).toEqual([]);
});

test("a table that an earlier migration of the change creates holds no data", async () => {
  const drop = newFile("migrations/0002_b.sql", "ALTER TABLE a DROP COLUMN b;");
  expect(await titles(newFile("migrations/0001_a.sql", "CREATE TABLE a (b int, c int);") + drop)).toEqual([]);
  expect(await titles(newFile("migrations/0001_a.down.sql", "CREATE TABLE a (b int);") + drop)).toHaveLength(1);
});

test("a statement that runs past the hunk is not said to lack a clause", async () => {
  const report = await review(
    hunk("migrations/tidy.sql", " SELECT 1;\n+DELETE FROM carts\n   -- only the old ones", 9),
  );
  expect(linesReported(report, RULE)).toEqual([]);
});

const RENAME = { [SQL]: "ALTER TABLE carts RENAME COLUMN memo TO note;\n" };
const reads = (column) => ({ "cart.py": `print(cart.${column})\n` });

changeCases(RULE, {
  faulty: [
    [
      "a rename that comes with its code, as a nit",
      reads("memo"),
      { ...RENAME, ...reads("note") },
      { severity: "Low" },
    ],
    ["a rename without its code", reads("memo"), RENAME, { severity: "High" }],
    [
      "a rename under rolling deploys",
      { ...reads("memo"), ".squawk.toml": 'pg_version = "16"\n' },
      { ...RENAME, ...reads("note") },
      { severity: "High" },
    ],
  ],
  safe: [["a new table", reads("memo"), { [SQL]: "CREATE TABLE notes (id int);\n" }]],
});
