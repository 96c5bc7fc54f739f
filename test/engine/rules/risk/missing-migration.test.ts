import { expect } from "vitest";
import { changeCases } from "../../../support/change-cases.ts";

const NAME = "name = models.CharField(max_length=20)";
const NOTE = "note = models.TextField(\n        null=True,\n    )";
const models = (...fields) => ({
  "shop/models.py": `from django.db import models\n\nclass Pet(models.Model):\n${fields.map((one) => `    ${one}\n`).join("")}`,
});
const migration = (...steps) =>
  `from django.db import migrations, models\n\nclass Migration(migrations.Migration):\n    operations = [${steps}]\n`;
const DJANGO = {
  ...models(NAME),
  "shop/migrations/0001_initial.py": migration(
    'migrations.CreateModel("Pet", [("name", models.CharField(max_length=20))])',
    'migrations.CreateModel("Cart", [("note", models.TextField())])',
  ),
};
const next = (step) => ({ "shop/migrations/0002_next.py": migration(step) });
const prisma = (field) => ({ "prisma/schema.prisma": `model Pet {\n  id Int @id\n  ${field}\n  @@map("pets")\n}\n` });
const PRISMA = { ...prisma(""), "prisma/migrations/1_init/migration.sql": "CREATE TABLE pets (id int);\n" };
const alchemy = (field) => ({
  "app/tables.py": `class Pet(Base):\n    __tablename__ = "pets"\n    id = Column(Integer)\n    ${field}\n`,
});
const ALEMBIC = {
  ...alchemy(""),
  "alembic/versions/a1_init.py": 'op.create_table("pets", sa.Column("id"), sa.Column("nick"))\n',
};
const schema = (version, column = "") => ({
  "db/schema.rb": `ActiveRecord::Schema[7.1].define(version: ${version}) do\n  create_table "pets" do |t|\n    t.text "name"\n    ${column}\n  end\nend\n`,
});
const RAILS = { ...schema("2024_01_01_000000"), "db/migrate/20240101000000_create_pets.rb": "create_table :pets\n" };
const OWNER = { "db/migrate/20250101000000_add_owner.rb": "add_reference :pets, :owner\n" };
const entity = (field) => ({
  "src/pet.ts": `import { Column } from "typeorm";\nexport class Pet {\n  @Column()\n  id: number;\n  ${field}\n}\n`,
});
const drizzle = (field) => ({
  "src/tables.ts": `import { text } from "drizzle-orm/pg-core";\nexport const pets = pgTable("pets", {\n  id: text("id"),\n  ${field}\n});\n`,
});
const doctrine = (field) => ({
  "src/Pet.php": `<?php\n#[ORM\\Entity]\nclass Pet {\n    #[ORM\\Column]\n    private int $id;\n    ${field}\n}\n`,
});
const titled = (text) => ({ title: expect.stringContaining(text), severity: "Medium" });

changeCases("missing-migration", {
  faulty: [
    [
      "a field that only another model has had",
      DJANGO,
      models(NAME, NOTE),
      { ...titled("`Pet.note` is added"), line: 5 },
    ],
    [
      "a field that the new migration forgets",
      DJANGO,
      {
        ...models(NAME, NOTE, "age = models.IntegerField()"),
        ...next('migrations.AddField("pet", "note", models.TextField())'),
      },
      titled("Pet.age"),
    ],
    ["a longer field", DJANGO, models(NAME.replace("20", "80")), titled("is changed")],
    ["a removed field", { ...DJANGO, ...models(NAME, NOTE) }, models(NAME), titled("is removed")],
    ["a Prisma field", PRISMA, prisma("note String?"), titled("Pet.note")],
    ["a SQLAlchemy column", ALEMBIC, alchemy("note = Column(Text)"), titled("Pet.note")],
    [
      "a TypeORM column",
      { ...entity(""), "migrations/1700000000000-init.ts": "// id\n" },
      entity("@Column({ nullable: true })\n  note?: string;"),
      titled("Pet.note"),
    ],
    [
      "a Drizzle column",
      { ...drizzle(""), "drizzle/0000_init.sql": "CREATE TABLE pets (id text);\n" },
      drizzle('note: text("note"),'),
      titled("pets.note"),
    ],
    [
      "a Doctrine column",
      { ...doctrine(""), "migrations/Version1.php": "<?php // id\n" },
      doctrine("#[ORM\\Column(length: 9)]\n    private string $note;"),
      titled("Pet.note"),
    ],
    [
      "a column that is only in the Rails schema",
      RAILS,
      schema("2024_01_01_000000", 't.text "note"'),
      titled("pets.note"),
    ],
    ["a migration that the Rails schema lacks", RAILS, OWNER, titled("db/schema.rb")],
  ],
  safe: [
    [
      "a field with its migration",
      DJANGO,
      { ...models(NAME, NOTE), ...next('migrations.AddField("pet", "note", models.TextField())') },
    ],
    [
      "a migration that came first",
      { ...DJANGO, ...next('migrations.AddField("pet", "note", models.TextField())') },
      models(NAME, NOTE),
    ],
    ["an option that the database does not keep", DJANGO, models(NAME.replace(")", ', help_text="x")'))],
    ["a model that is not managed", DJANGO, models(NAME, NOTE, "class Meta:\n        managed = False")],
    ["an app with no migrations", models(NAME), models(NAME, NOTE)],
    ["a relation, which is no column", PRISMA, prisma("toys Toy[]")],
    [
      "a mapped name",
      PRISMA,
      {
        ...prisma('nickName String @map("nick")'),
        "prisma/migrations/2_n/migration.sql": "ALTER TABLE pets ADD nick text;\n",
      },
    ],
    ["a new attribute for an old column", ALEMBIC, alchemy('alias = Column("nick", Text)')],
    ["a reference with its schema", RAILS, { ...OWNER, ...schema("2025_01_01_000000", 't.bigint "owner_id"') }],
  ],
});
