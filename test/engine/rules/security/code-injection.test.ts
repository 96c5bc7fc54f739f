import { ruleCases } from "../../../support/rule-cases.ts";
import { aspnet, axum, django, express, fastapi, flask, go, laravel, php, rails, servlet, spring } from "./handlers.ts";

ruleCases("code-injection", {
  faulty: [
    [
      "eval",
      ...express("»res.json(eval(req.body.sum));"),
      { severity: "Critical", title: "Request input `req.body.sum` reaches code that is run" },
    ],
    [
      "a vm script",
      ...express(
        "const { filter } = req.query;\n»const script = new Script(`rows.filter((row) => ${filter})`);",
        'import { Script } from "node:vm";',
      ),
    ],
    ["a template's source", ...express("»res.send(ejs.render(req.body.layout, { user }));")],
    ["a timer's text", "a.js", 'const next = location.hash.slice(1);\n»setTimeout("go(\'" + next + "\')", 10);'],
    [
      "a parameter",
      "a.js",
      '»export const getter = (path) => new Function("row", "return row." + path);',
      { severity: "High" },
    ],
    ["exec with emptied builtins", ...django('»exec(f"total = {request.POST[\'sum\']}", {"__builtins__": {}})')],
    ["compile", ...fastapi("job: Job", '»return eval(compile(job.source, "<job>", "eval"))')],
    ["a template's source", ...flask('»return render_template_string("Dear " + request.args["who"])')],
    ["what the user typed", "a.py", '»print(eval(input("> ")))'],
    ["goja", ...go('vm := goja.New()\n»vm.RunString("(" + r.FormValue("rule") + ")")')],
    [
      "SpEL",
      ...spring(
        "@RequestBody Rule rule",
        "»return new SpelExpressionParser().parseExpression(rule.getText()).getValue();",
      ),
    ],
    ["Groovy", ...servlet('GroovyShell groovy = new GroovyShell();\n»groovy.evaluate(rq.getParameter("script"));')],
    [
      "Rhai",
      ...axum("Json(job): Json<Job>", "let engine = Engine::new();\n»let total = engine.eval::<i64>(&job.script)?;"),
    ],
    ["Roslyn", ...aspnet("string sum", '»return Ok(await CSharpScript.EvaluateAsync<int>($"return {sum};"));')],
    ["eval", ...php("»eval('$total = ' . $_POST['sum'] . ';');")],
    ["a function by name", ...laravel("»return call_user_func($request->input('format'), $rows);")],
    ["instance_eval", ...rails("»report.instance_eval(params[:sum])")],
    ["a class by name", ...rails("»params[:kind].classify.constantize.new")],
  ],
  safe: [
    [
      "the page's own origin",
      "src/a.js",
      'export const load = () => import(new URL("/plugin.js", window.location.origin).href);',
    ],

    ["a value as an argument", ...express('new Function("n", "return n * 2")(req.body.n);')],
    ["an object's own eval", ...express("calculator.eval(req.body.sum);\nredis.eval(SCRIPT, 1, req.body.key);")],
    ["a timer's callback", ...express("setTimeout(() => log(req.body.text), 10);")],
    ["a template's data", ...express('ejs.render("<%= who %>", { who: req.query.who });')],
    [
      "a renamed literal_eval",
      ...flask('return str(eval(request.args["list"]))', "from ast import literal_eval as eval"),
    ],
    ["a model's eval", ...flask('model.eval()\nre.compile(request.args["pattern"])')],
    [
      "a checked operator",
      ...flask(
        'op = request.args["op"]\nif op not in {"+", "-"}:\n    abort(400)\neval(f"{int(request.args[\'a\'])} {op} 1")',
      ),
    ],
    [
      "a value in the engine's scope",
      ...go('vm := goja.New()\nvm.Set("name", r.FormValue("name"))\nvm.RunString(greeting)'),
    ],
    [
      "a read-only context",
      ...spring(
        "@RequestParam String text",
        "var context = SimpleEvaluationContext.forReadOnlyDataBinding().build();\nreturn parser.parseExpression(text).getValue(context);",
      ),
    ],
    [
      "globals",
      ...aspnet(
        "string sum",
        'return Ok(await CSharpScript.EvaluateAsync<int>("Sum.Length", globals: new Inputs { Sum = sum }));',
      ),
    ],
    [
      "a callback from a table",
      ...php("$formats = ['up' => 'strtoupper'];\ncall_user_func($formats[$_GET['f']], $_GET['text']);"),
    ],
    [
      "a listed method",
      ...rails("return head :bad_request unless ACTIONS.include?(params[:do])\norder.public_send(params[:do])"),
    ],
    ["a block", ...rails("report.instance_eval { total(params[:a]) }")],
    ["a library's own methods", "a.rb", 'def self.flag(name)\n  class_eval "def #{name}?; true; end"\nend'],
  ],
});
