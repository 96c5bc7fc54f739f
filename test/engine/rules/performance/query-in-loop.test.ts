import { ruleCases } from "../../../support/rule-cases.ts";
import { cs, go, java, php, py, rb, rs, ts } from "../in-function.ts";

ruleCases("query-in-loop", {
  faulty: [
    ["a mapped query", ...ts("»return Promise.all(input.map((id) => prisma.user.findUnique({ where: { id } })));")],
    [
      "SQL on any client",
      ...ts('for (let i = 0; i < input.length; i++) {\n»await store.get("SELECT a FROM b WHERE c = ?", input[i]);\n}'),
    ],
    ["a builder", ...ts('for (const x of input) {\n»x.n = await knex("items").where({ id: x.id }).first();\n}')],
    ["a helper", ...ts("for (const id of input) {\n»await one(id);\n}", "const one = (id) => User.findById(id);")],
    ["a manager", ...py("»return [Book.objects.filter(author=a).count() for a in given]")],
    ["a session", ...py("for i in given:\n    »row = self.session.get(Book, i)")],
    ["a lazy relation", ...py("for b in Book.objects.filter(live=True):\n    »print(b.author.name)")],
    [
      "a write",
      ...py('for i in given:\n    »cur.execute("UPDATE a SET b = 1 WHERE id = %s", (i,))'),
      { severity: "Low" },
    ],
    ["a query for each row", ...go('for rows.Next() {\n»s.db.Where("id = ?", id).First(&u)\n}\nreturn nil')],
    ["a method reference", ...java("»return ids.stream().map(userRepository::findById).toList();")],
    [
      "a template",
      ...java("for (Order o : orders) {\n»jdbcTemplate.queryForObject(SQL, Integer.class, o.id());\n}\nreturn null;"),
    ],
    [
      "sqlx",
      ...rs(
        'for id in given.ids {\n»let n = sqlx::query_as!(N, "SELECT a FROM b WHERE id = $1", id).fetch_one(&pool).await?;\n}\nOk(())',
      ),
    ],
    ["a set", ...cs("foreach (var c in cs) {\n»c.N = _db.Orders.Where(o => o.C == c.Id).Count();\n}\nreturn cs;")],
    [
      "a prepared statement",
      ...php(
        "$stmt = $pdo->prepare('SELECT a FROM b WHERE id = ?');\nforeach ($given as $id) {\n»$stmt->execute([$id]);\n}",
      ),
    ],
    ["a builder", ...php("foreach ($given as $id) {\n»$n = Order::where('user_id', $id)->count();\n}")],
    ["a finder", ...rb("»given.map { |id| Shop::Item.find(id) }")],
    ["a lazy association", ...rb("Post.where(live: true).each do |post|\n»puts post.comments.count\nend")],
  ],
  safe: [
    [
      "batches",
      ...ts("for (const ids of chunk(input, 500)) await prisma.user.findMany({ where: { id: { in: ids } } });"),
    ],
    ["steps", ...ts('for (let i = 0; i < input.length; i += 100) await db.query("SELECT a FROM b", input.slice(i));')],
    ["retries", ...ts('for (let n = 0; n < 3; n++) await db.query("SELECT a FROM b");')],
    ["an array's find", ...ts("for (const x of input) users.find((u) => u.id === x);")],
    ["a function for later", ...ts("for (const x of input) jobs.push(() => User.findById(x));")],
    ["rows that are loaded already", ...py("by = Book.objects.in_bulk(given)\nfor i in given:\n    print(by.get(i))")],
    ["a query that is only narrowed", ...py("q = Book.objects.all()\nfor tag in given:\n    q = q.filter(tags=tag)")],
    ["the loop's own head", ...py('for b in Book.objects.select_related("author").all():\n    print(b.author.name)')],
    ["a few constants", ...py('for s in ("open", "shut"):\n    Ticket.objects.filter(state=s).count()')],
    ["pages", ...py('while True:\n    rows = self.db.execute("SELECT a FROM b LIMIT 9")')],
    ["a single run", ...go('for _, x := range xs {\nif x.Ok {\nreturn s.db.QueryRow("x").Err()\n}\n}\nreturn nil')],
    [
      "a map",
      ...java("for (Long id : ids) { userRepository.get(id); }\nreturn null;", "Map<Long, User> userRepository;"),
    ],
    [
      "a list",
      ...cs(
        "var all = await _db.Orders.ToListAsync();\nforeach (var c in cs) { all.Count(o => o.C == c); }\nreturn all;",
      ),
    ],
    [
      "a collection",
      ...php(
        "$all = Order::whereIn('id', $given)->get();\nforeach ($given as $id) { $all->where('id', $id)->first(); }",
      ),
    ],
    ["slices", ...rb("given.each_slice(100) { |ids| Item.where(id: ids).to_a }")],
    ["includes", ...rb("Post.includes(:author).where(live: true).each { |post| puts post.author.name }")],
  ],
});
