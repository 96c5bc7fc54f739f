import { changeCases } from "../../../support/change-cases.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import {
  aspnet,
  axum,
  django,
  express,
  fastapi,
  flask,
  gin,
  go,
  laravel,
  php,
  rails,
  servlet,
  sinatra,
  spring,
} from "./handlers.ts";

ruleCases("xss", {
  faulty: [
    [
      "input that a helper takes out of an object",
      "src/a.js",
      'function pick(req) {\n  const { user } = Object.assign({}, { user: req.body.user });\n  return user;\n}\napp.post("/a", (req, res) => {\n  »res.send(`<p>${pick(req).name}</p>`);\n});',
    ],

    [
      "the entry of a result that holds input",
      "src/a.js",
      'function check(req) {\n  if (!req.query.next) return { error: "Say where to go" };\n  return { next: req.query.next };\n}\napp.get("/a", (req, res) => {\n  const result = check(req);\n  »res.send(`<p>${result.next}</p>`);\n});',
    ],

    [
      "a comment in a component",
      "A.vue",
      '<template>\n»<p v-html="comment.body" />\n</template>',
      { severity: "Medium" },
    ],
    ["a comment in a view", "app/views/c/_c.html.erb", "»<%= raw @comment.body %>", { severity: "Medium" }],
    ["a biography in Blade", "a.blade.php", "»{!! $user->bio !!}", { severity: "Medium" }],
    ["a message from any window", "a.js", 'addEventListener("message", (e) => {\n»box.innerHTML = e.data;\n});'],
    [
      "markup that a NestJS route returns",
      "a.ts",
      "@Controller()\nclass A {\n@Get()\nhi(@Query('n') n: string) {\n»return `<p>${n}</p>`;\n}\n}",
    ],
    ["an error page", "a.rb", 'error 404 do\n»"<p>Nothing at #{request.path_info}</p>"\nend'],
    [
      "a template literal",
      ...express("»res.status(404).send(`No page called ${req.params.name}`);"),
      { severity: "High", priority: "P1" },
    ],
    ["escaping for SQL", ...express('»res.send("<p>" + escapeSql(req.query.q) + "</p>");')],
    ["JSON inside a script", ...express("»res.send(`<script>const q = ${JSON.stringify(req.query.q)}</script>`);")],
    [
      "Fastify with a type",
      "a.js",
      '»app.get("/", (request, reply) => reply.type("text/html").send(`<p>${request.query.q}</p>`));',
    ],
    [
      "a Worker's response",
      "a.ts",
      'export async function GET(request: Request) {\nconst q = new URL(request.url).searchParams.get("q");\n»return new Response(`<p>${q}</p>`, { headers: { "content-type": "text/html" } });\n}',
    ],
    [
      "innerHTML",
      "a.js",
      'const query = new URLSearchParams(window.location.search);\n»banner.innerHTML = "Hello " + query.get("name");',
    ],
    [
      "React",
      "a.tsx",
      'export function Note() {\nconst [query] = useSearchParams();\n»return <p dangerouslySetInnerHTML={{ __html: query.get("note") ?? "" }} />;\n}',
    ],
    ["a returned string", ...flask('who = request.args.get("who", "")\n»return f"<h1>{who}</h1>", 200')],
    ["mark_safe", ...django('»return render(request, "a.html", {"title": mark_safe("<b>%s</b>" % name)})')],
    ["HTMLResponse", ...fastapi("q: str", '»return HTMLResponse(content="<p>{q}</p>".format(q=q))')],
    ["Fprintf", ...go('»fmt.Fprintf(w, "<h1>%s</h1>", r.URL.Query().Get("q"))')],
    [
      "text/template",
      ...go(
        'page := template.Must(template.New("p").Parse("<p>{{.Q}}</p>"))\n»page.Execute(w, map[string]string{"Q": r.FormValue("q")})',
        'import "text/template"',
      ),
    ],
    ["Gin's data", ...gin('»c.Data(200, "text/html; charset=utf-8", []byte("<p>"+c.Query("q")+"</p>"))')],
    [
      "a writer",
      ...servlet(
        'rs.setContentType("text/html");\nPrintWriter page = rs.getWriter();\n»page.println(rq.getParameter("q"));',
      ),
    ],
    ["a returned body", ...spring("@RequestParam String q", '»return "<p>" + q + "</p>";')],
    [
      "Actix",
      ...axum(
        "query: web::Query<Search>",
        '»Ok(HttpResponse::Ok().content_type("text/html").body(format!("<p>{}</p>", query.q)))',
      ),
    ],
    ["Content", ...aspnet("string q", '»return Content($"<p>{q}</p>", "text/html");')],
    [
      "a minimal API",
      "Program.cs",
      '»app.MapGet("/", (string q) => Results.Content("<p>" + q + "</p>", "text/html"));',
    ],
    ["a short echo", "a.php", "<?php $q = trim($_GET['q'] ?? ''); ?>\n»<p><?= $q ?></p>"],
    ["a response", ...laravel('»return response("<p>{$request->q}</p>");')],
    ["a response's content", ...php("»$response->setContent('<p>' . $_GET['q'] . '</p>');")],
    ["html_safe", ...rails('»render html: "<p>#{params[:q]}</p>".html_safe')],
    ["a route's result", ...sinatra('»"<p>#{name}</p>"')],
  ],
  safe: [
    [
      "markup that is read as text",
      "app/a.py",
      'from flask import request\nfrom markupsafe import Markup\n@app.post("/a")\ndef save():\n    store(Markup(request.form["note"]).striptags())',
    ],

    [
      "a constant entry beside input in a result",
      "src/a.js",
      'function check(req) {\n  if (!req.query.next) return { error: "Say where to go" };\n  return { next: req.query.next };\n}\napp.get("/a", (req, res) => {\n  const result = check(req);\n  res.send(`<p>${result.error}</p>`);\n});',
    ],

    ["a comment that was rendered", "A.vue", '<template>\n<p v-html="comment.bodyHtml" />\n</template>'],
    ["a comment that is cleaned", "app/views/c/_c.html.erb", "<%= raw sanitize(comment.body) %>"],
    ["a plain mail", "app/views/mailer/a.text.erb", "<%= raw params[:q] %> <%= raw @user.name %>"],
    ["a page's own text", "a.blade.php", "{!! $page->body !!}"],
    [
      "a message whose sender is checked",
      "a.js",
      'addEventListener("message", (e) => {\nif (e.origin !== HOME) return;\nbox.innerHTML = e.data;\n});',
    ],
    [
      "a record that a NestJS route returns",
      "a.ts",
      "@Controller()\nclass A {\n@Get()\nhi(@Query('n') n: string) {\nreturn { text: `<p>${n}</p>` };\n}\n}",
    ],
    ["an escaped error page", "a.rb", 'error 404 do\n"<p>Nothing at #{h(request.path_info)}</p>"\nend'],
    ["JSON", ...express("res.send({ text: `<b>${req.query.q}</b>` });\nres.send(req.body);\nres.json(req.query.q);")],
    ["plain text", ...express('res.set("Content-Type", "text/plain");\nres.send(`<${req.query.q}>`);')],
    [
      "a helper that replaces",
      ...express(
        "res.send(`<p>${clean(req.query.q)}</p>`);",
        "const clean = (text) => String(text).replace(/[&<>\"']/g, (c) => ENTITIES[c]);",
      ),
    ],
    [
      "a tag that escapes",
      "a.tsx",
      'app.get("/", (c) => c.html(html`<p>${c.req.query("q")}</p>`));\napp.get("/b", (c) => c.html(<p>{c.req.query("q")}</p>));',
    ],
    ["DOMPurify", "a.js", "banner.innerHTML = DOMPurify.sanitize(location.hash);\ntitle.textContent = location.hash;"],
    ["a value of unknown origin", "a.js", "export function show(html) { banner.innerHTML = `<p>${html}</p>`; }"],
    ["a template's context", ...flask('return render_template_string("<p>{{ q }}</p>", q=request.args["q"])')],
    ["a record", ...flask('answer = {"text": "<b>" + request.args["q"]}\nreturn answer')],
    ["format_html", ...django('return HttpResponse(format_html("<p>{}</p>", name))')],
    ["FastAPI's JSON", ...fastapi("q: str", 'return f"<p>{q}</p>"')],
    [
      "html/template",
      ...go(
        'page := template.Must(template.New("p").Parse("<p>{{.}}</p>"))\npage.Execute(w, r.FormValue("q"))',
        'import "html/template"',
      ),
    ],
    [
      "plain text",
      ...go('w.Header().Set("Content-Type", "text/plain")\nfmt.Fprintf(w, "<b>%s</b>", r.FormValue("q"))'),
    ],
    ["an encoder", ...spring("@RequestParam String q", 'return "<p>" + HtmlUtils.htmlEscape(q) + "</p>";')],
    ["a view's name", ...spring("@RequestParam String q", 'return "redirect:/search?q=" + q;')],
    [
      "a number in a struct",
      ...axum(
        "Query(page): Query<Page>",
        'Ok(Html(format!("<p>{}</p>", page.number)))',
        "struct Page { number: u32, title: String }",
      ),
    ],
    ["Content's default", ...aspnet("string q", 'return Content($"<p>{q}</p>");')],
    ["htmlspecialchars", ...php("echo '<p>' . htmlspecialchars($_GET['q'], ENT_QUOTES) . '</p>', (int) $_GET['n'];")],
    ["a JSON header", ...php("header('Content-Type: application/json');\necho '{\"q\": \"' . $_GET['q'] . '\"}';")],
    ["a record's content", ...php("$entry->setContent($_POST['html']);")],
    ["escaped before html_safe", ...rails('render html: "<p>#{ERB::Util.html_escape(params[:q])}</p>".html_safe')],
    ["render's own escaping", ...rails('render html: "<p>#{params[:q]}</p>"')],
    ["plain text", ...sinatra('content_type :text\n"<p>#{name}</p>"')],
  ],
});

const view = (code) => ({ "views/note.php": `<h1>Note</h1>\n<?php ${code} ?>\n` });
const escaped = view("echo htmlspecialchars($note->title, ENT_QUOTES);");
const script = (value) => ({
  "src/note.js": `export function show(box, note) {\n  box.innerHTML = \`<b>\${${value}}</b>\`;\n}\n`,
});
const helper = (value) => ({ "src/tag.jsx": `export function label(tag) {\n  return ${value};\n}\n` });

changeCases("xss", {
  faulty: [
    [
      "escaping that a view loses",
      escaped,
      view("echo $note->title;"),
      { line: 2, severity: "Medium", title: "`$note->title` is no longer escaped" },
    ],
    ["escaping that a script loses", script("escapeHtml(note.title)"), script("note.title"), { line: 2 }],
    [
      "escaping that returned markup loses",
      helper("`<i>${escapeHtml(tag)}</i>`"),
      helper("`<i>${tag}</i>`"),
      { line: 2 },
    ],
    [
      "input that loses its escaping, once",
      view("echo htmlspecialchars($_GET['q']);"),
      view("echo $_GET['q'];"),
      { severity: "High", places: [] },
    ],
  ],
  safe: [
    ["JSX, which escapes", helper("<i>{escapeHtml(tag)}</i>"), helper("<i>{tag}</i>")],
    ["a tagged template", helper("html`<i>${escapeHtml(tag)}</i>`"), helper("html`<i>${tag}</i>`")],
    ["text with no markup", helper("`Tag: ${escapeHtml(tag)}`"), helper("`Tag: ${tag}`")],
    ["another way to escape", escaped, view("echo e($note->title);")],
    ["escaping that moves up", view("\necho h($title);\n"), view("$title = h($title);\necho $title;\n")],
    ["a value that never was escaped", view("echo $note->body;"), view("echo $note->html;")],
  ],
});
