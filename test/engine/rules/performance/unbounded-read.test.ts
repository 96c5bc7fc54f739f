import { ruleCases } from "../../../support/rule-cases.ts";
import { cs, go, java, php, py, rb, rs, ts } from "../in-function.ts";

ruleCases("unbounded-read", {
  faulty: [
    [
      "a body that the server caps, as a nit",
      "A.cs",
      "class A {\nasync Task<string> Run() {\nvar reader = new StreamReader(Request.Body);\n»return await reader.ReadToEndAsync();\n}\n}",
      { severity: "Low" },
    ],

    [
      "an upload, as a nit",
      "app/a.rb",
      "def create\n  file = params[:file]\n  »store(file.read)\nend",
      { severity: "Low" },
    ],

    [
      "gathered chunks",
      "a.js",
      'function body(req) {\nlet all = "";\n»req.on("data", (chunk) => { all += chunk; });\n}',
    ],
    ["an async loop", "a.js", "async function body(req) {\n»for await (const part of req) parts.push(part);\n}"],
    ["a table", ...ts("»return prisma.auditLog.findMany();"), { severity: "Medium" }],
    ["an upload", "a.py", "async def f(file: UploadFile):\n    »return await file.read()"],
    ["a query set", ...py("»return list(Event.objects.all())")],
    ["fetchall", ...py('»cur.execute("SELECT * FROM events ORDER BY at")\nreturn cur.fetchall()')],
    ["a body", ...go("»b, err := io.ReadAll(r.Body)\nreturn use(b, err)")],
    ["a body", ...java("»return request.getInputStream().readAllBytes();")],
    ["a repository", ...java("»return orderRepository.findAll().stream().filter(Order::late).toList();")],
    ["no real limit", ...rs("»let all = axum::body::to_bytes(req.into_body(), usize::MAX).await?;\nOk(())")],
    ["a body", ...cs("using var reader = new StreamReader(Request.Body);\n»return await reader.ReadToEndAsync();")],
    ["a set", ...cs("»return await _db.Orders.AsNoTracking().ToListAsync();")],
    ["a model", ...php("»return Order::all();")],
    ["the input", ...php("»return file_get_contents('php://input');")],
    ["a model", ...rb("»Order.all.each { |o| o.ship }")],
  ],
  safe: [
    [
      "counted bytes",
      "a.js",
      'function body(req) {\nreq.on("data", (c) => { n += c.length; if (n > MAX_BODY) req.destroy(); parts.push(c); });\n}',
    ],
    ["a page", ...ts("return prisma.order.findMany({ take: 20 });")],
    ["a small table", ...py("return list(Country.objects.all())")],
    ["a slice", ...py("return list(Event.objects.all()[:20])")],
    [
      "an earlier limit",
      ...go("r.Body = http.MaxBytesReader(w, r.Body, 1<<20)\nb, err := io.ReadAll(r.Body)\nreturn use(b, err)"),
    ],
    ["a cursor", ...go('rows, _ := s.db.Query("SELECT a FROM events")\ndefer rows.Close()\nreturn write(rows)')],
    ["a page", ...java("return orderRepository.findAll(page);")],
    ["batches", ...rb("Order.all.find_each { |o| o.ship }")],
  ],
});
