import { expect } from "vitest";
import { ruleCases } from "../../../support/rule-cases.ts";

const plpgsql = (body) => [
  "db/f.sql",
  `CREATE FUNCTION f(k text) RETURNS void AS $$\nDECLARE n int;\nBEGIN\n${body}\nEND;\n$$ LANGUAGE plpgsql;`,
];
const tsql = (body) => ["db/p.sql", `CREATE PROCEDURE dbo.Tag @k nvarchar(9) AS\nBEGIN\nSET NOCOUNT ON\n${body}\nEND`];
const ts = (body) => ["src/a.ts", `async function f(k: string) {\n${body}\n}`];
const py = (body) => ["app/a.py", `def f(k):\n${body.replace(/^/gm, "    ")}`];
const go = (body) => ["a.go", `package a\nfunc f(k string) error {\n${body}\nreturn nil\n}`];
const java = (body, modifier = "") => ["A.java", `class A {\n${modifier} void f(String k) {\n${body}\n}\n}`];
const cs = (body) => ["A.cs", `class A {\nasync Task F(string k) {\n${body}\n}\n}`];
const php = (body) => ["a.php", `<?php\nfunction f($k) {\n${body}\n}`];
const rb = (body) => ["app/a.rb", `def f(k)\n${body}\nend`];
const rs = (body) => ["src/a.rs", `async fn f(k: &str) -> Result<()> {\n${body}\nOk(())\n}`];
const advises = (text) => ({ suggested_fix: expect.stringContaining(text) });
const GUARDED = "IF NOT EXISTS (SELECT 1 FROM tags WHERE name = k) THEN\nINSERT INTO tags VALUES (k);\nEND IF;";

ruleCases("check-then-insert", {
  faulty: [
    [
      "a row whose twin does little harm, as a nit",
      "a.py",
      "def add(name):\n    »if not Tag.objects.filter(name=name).exists():\n        Tag.objects.create(name=name)",
      { severity: "Low" },
    ],
    [
      "a second account",
      "a.py",
      "def add(name):\n    »if not User.objects.filter(name=name).exists():\n        User.objects.create(name=name)",
      { severity: "Medium" },
    ],

    [
      "a new row that is lent a connection",
      ...rs(
        "»if Row::find_by_name(k, conn).await.is_some() { return Err(Taken); }\nlet fresh = Row::new(k);\nfresh.save(conn).await?;",
      ),
    ],
    ["IF NOT EXISTS", ...plpgsql(`»${GUARDED}`), { ...advises("ON CONFLICT"), end_line: 5 }],
    [
      "a count",
      ...plpgsql(
        "»SELECT count(*) INTO n FROM tags WHERE name = k;\nIF n = 0 THEN INSERT INTO tags VALUES (k); END IF;",
      ),
    ],
    [
      "an update that found nothing",
      ...plpgsql("»UPDATE tags SET n = 1 WHERE name = k;\nIF NOT FOUND THEN INSERT INTO tags VALUES (k); END IF;"),
    ],
    [
      "an early return",
      ...plpgsql(
        "»IF EXISTS (SELECT 1 FROM tags WHERE name = k AND gone IS NULL) THEN RETURN; END IF;\nINSERT INTO tags VALUES (k);",
      ),
    ],
    [
      "T-SQL's ELSE",
      ...tsql(
        "»IF EXISTS (SELECT 1 FROM Tags WHERE Name = @k)\nUPDATE Tags SET N = 1 WHERE Name = @k\nELSE\nINSERT dbo.Tags VALUES (@k)",
      ),
      advises("HOLDLOCK"),
    ],
    [
      "T-SQL's block",
      ...tsql(
        "»IF NOT EXISTS (SELECT 1 FROM Tags WHERE Name = @k)\nBEGIN\nPRINT 'new';\nINSERT INTO Tags VALUES (@k);\nEND",
      ),
    ],
    [
      "Snowflake Scripting",
      "snowflake/p.sql",
      "CREATE PROCEDURE p(k STRING) RETURNS STRING LANGUAGE SQL AS $$\nBEGIN\n»LET n INT := (SELECT COUNT(*) FROM tags WHERE name = :k);\nIF (n = 0) THEN\nINSERT INTO tags VALUES (:k);\nEND IF;\nEND;\n$$;",
      advises("MERGE"),
    ],
    [
      "Prisma",
      ...ts(
        "»const tag = await prisma.tag.findUnique({ where: { k } });\nif (tag) return tag;\nreturn prisma.tag.create({ data: { k } });",
      ),
    ],
    [
      "raw SQL",
      ...ts(
        '»const { rows } = await pool.query("SELECT 1 FROM tags WHERE k = $1", [k]);\nif (rows.length === 0) await pool.query("INSERT INTO tags VALUES ($1)", [k]);',
      ),
    ],
    ["Mongoose", ...ts("»let tag = await Tag.findOne({ k });\nif (!tag) tag = new Tag({ k });\nawait tag.save();")],
    [
      "Knex",
      ...ts('»const row = await knex("tags").where({ k }).first();\nif (!row) await knex("tags").insert({ k });'),
    ],
    [
      "Drizzle",
      ...ts(
        "»const [row] = await db.select().from(tags).where(eq(tags.k, k));\nif (!row) await db.insert(tags).values({ k });",
      ),
    ],
    ["Django", ...py("»if not Tag.objects.filter(k=k).exists():\n    Tag.objects.create(k=k)")],
    [
      "DoesNotExist",
      ...py("try:\n»    tag = Tag.objects.get(k=k)\nexcept Tag.DoesNotExist:\n    tag = Tag.objects.create(k=k)"),
    ],
    [
      "SQLAlchemy",
      ...py(
        "»tag = session.execute(select(Tag).where(Tag.k == k)).scalar_one_or_none()\nif tag is None:\n    tag = Tag(k=k)\n    session.add(tag)",
      ),
    ],
    [
      "a cursor",
      ...py(
        '»cur.execute("SELECT 1 FROM tags WHERE k = %s", (k,))\nif cur.fetchone() is None:\n    cur.execute("INSERT INTO tags VALUES (%s)", (k,))',
      ),
    ],
    [
      "ErrNoRows",
      ...go(
        '»err := db.QueryRow("SELECT id FROM tags WHERE k = $1", k).Scan(&id)\nif errors.Is(err, sql.ErrNoRows) {\ndb.Exec("INSERT INTO tags VALUES ($1)", k)\n}',
      ),
    ],
    [
      "a scanned flag",
      ...go(
        'var has bool\n»if err := db.QueryRow("SELECT EXISTS(SELECT 1 FROM tags WHERE k = $1)", k).Scan(&has); err != nil {\nreturn err\n}\nif has {\nreturn nil\n}\ndb.Exec("INSERT INTO tags VALUES ($1)", k)',
      ),
    ],
    [
      "GORM",
      ...go('var n int64\n»db.Model(&Tag{}).Where("k = ?", k).Count(&n)\nif n == 0 {\ndb.Create(&Tag{K: k})\n}'),
    ],
    ["Spring Data", ...java("»if (tags.existsByName(k)) throw new Taken();\ntags.save(new Tag(k));", "@Transactional")],
    ["orElseGet", ...java("»tagRepository.findByName(k).orElseGet(() -> tagRepository.save(new Tag(k)));")],
    [
      "JDBC",
      ...java(
        '»var s = c.prepareStatement("SELECT 1 FROM tags WHERE k = ?");\nvar r = s.executeQuery();\nif (!r.next()) c.prepareStatement("INSERT INTO tags VALUES (?)").execute();',
      ),
    ],
    ["Entity Framework", ...cs("»if (!await _db.Tags.AnyAsync(t => t.K == k)) {\n_db.Tags.Add(new Tag { K = k });\n}")],
    ["Eloquent", ...php("»if (!Tag::where('k', $k)->exists()) {\nTag::create(['k' => $k]);\n}")],
    [
      "PDO",
      ...php(
        "»$s = $pdo->prepare('SELECT 1 FROM tags WHERE k = ?');\n$s->execute([$k]);\nif (!$s->fetch()) {\n$pdo->prepare('INSERT INTO tags VALUES (?)')->execute([$k]);\n}",
      ),
    ],
    ["unless exists?", ...rb("»Tag.create!(k: k) unless Tag.exists?(k: k)")],
    ["find_by or create", ...rb("»post.tags.find_by(k: k) || post.tags.create(k: k)")],
    [
      "sqlx",
      ...rs(
        '»let row = sqlx::query!("SELECT id FROM tags WHERE k = $1", k).fetch_optional(p).await?;\nif row.is_none() {\nsqlx::query!("INSERT INTO tags VALUES ($1)", k).execute(p).await?;\n}',
      ),
    ],
  ],
  safe: [
    [
      "a list in memory",
      "A.kt",
      "fun f(dbChapters: List<Chapter>, chapter: Chapter) {\nval newChapters = mutableListOf<Chapter>()\nval dbChapter = dbChapters.find { it.url == chapter.url }\nif (dbChapter == null) {\nnewChapters.add(chapter)\n}\n}",
    ],
    [
      "a save of what a lookup filled",
      "a.go",
      'package a\nfunc f(tx *gorm.DB, id string) error {\nvar client Client\nerr := tx.First(&client, "id = ?", id).Error\nif err != nil { return err }\nif client.IsPublic { return ErrPublic }\nreturn tx.Save(&client).Error\n}',
    ],
    [
      "a rename of what was found",
      ...rs(
        "let Some(mut row) = Row::find_by_id(id, conn).await else { return Err(Missing) };\nif Row::find_by_name(k, conn).await.is_some() { return Err(Taken); }\nrow.save(conn).await?;",
      ),
    ],
    [
      "an update of what let-else found",
      ...rs(
        "let Some(mut row) = Row::find_by_id(id, conn).await else { return Err(Missing) };\nrow.name = k;\nrow.save(conn).await?;",
      ),
    ],
    [
      "a check of another table",
      ...plpgsql("IF NOT EXISTS (SELECT 1 FROM posts WHERE id = k) THEN INSERT INTO tags VALUES (k); END IF;"),
    ],
    [
      "a check for a parent",
      ...plpgsql(
        "IF NOT EXISTS (SELECT 1 FROM tags WHERE id = k) THEN RAISE EXCEPTION 'x'; END IF;\nINSERT INTO tags VALUES (k);",
      ),
    ],
    ["an advisory lock", ...plpgsql(`PERFORM pg_advisory_xact_lock(1);\n${GUARDED}`)],
    ["a handled violation", ...plpgsql(`${GUARDED}\nEXCEPTION WHEN unique_violation THEN NULL;`)],
    [
      "a range lock",
      ...tsql("IF NOT EXISTS (SELECT 1 FROM Tags WITH (UPDLOCK, HOLDLOCK) WHERE Name = @k)\nINSERT Tags VALUES (@k)"),
    ],
    ["a migration's seed row", "migrations/003_a.sql", `DO $$ BEGIN\n${GUARDED}\nEND $$;`],
    [
      "a handled conflict",
      ...ts(
        'if (await prisma.tag.findFirst({ where: { k } })) return;\ntry { await prisma.tag.create({ data: { k } }); } catch (e) { if (e.code !== "P2002") throw e; }',
      ),
    ],
    [
      "another model",
      ...ts("if (await prisma.ban.findFirst({ where: { k } })) return;\nawait prisma.tag.create({ data: { k } });"),
    ],
    [
      "an update of what was found",
      ...ts("const tag = await Tag.findOne({ k });\nif (!tag) return;\nawait tag.save();"),
    ],
    ["a set in memory", ...ts("if (!tags.find((t) => t.k === k)) tags.add(k);")],
    [
      "an upsert",
      ...py(
        'if not db.execute("SELECT 1 FROM tags WHERE k = ?", k).fetchone():\n    db.execute("INSERT INTO tags VALUES (?) ON CONFLICT DO NOTHING", k)',
      ),
    ],
    [
      "a locked parent",
      ...py(
        "Post.objects.select_for_update().get(id=1)\nif not Tag.objects.filter(k=k).exists():\n    Tag.objects.create(k=k)",
      ),
    ],
    ["a changed address", ...py("if User.objects.filter(email=k).exists():\n    return\nuser.email = k\nuser.save()")],
    ["a quota", ...py("if Tag.objects.filter(k=k).count() >= LIMIT:\n    return\nTag.objects.create(k=k)")],
    [
      "a failed lookup",
      ...go(
        'err := db.QueryRow("SELECT id FROM tags WHERE id = $1", k).Scan(&id)\nif err != nil {\nreturn err\n}\ndb.Exec("INSERT INTO tags VALUES ($1)", id)',
      ),
    ],
    ["a synchronized method", ...java("if (!tags.existsByName(k)) tags.save(new Tag(k));", "synchronized")],
    ["a list in memory", ...cs("if (!order.Tags.Any(t => t.K == k)) order.Tags.Add(new Tag(k));")],
    ["a request's context", ...cs("if (!context.Errors.Any(t => t.K == k)) context.Errors.Add(k);")],
    [
      "a rescued conflict",
      ...rb("Tag.find_by(k: k) || Tag.create!(k: k)\nrescue ActiveRecord::RecordNotUnique\nretry"),
    ],
  ],
});
