import { ruleCases } from "../../../support/rule-cases.ts";
import { express, go, goFile, java, php } from "./handlers.ts";

ruleCases("insecure-config", {
  faulty: [
    [
      "the controller of error pages, as a nit",
      "app/controllers/errors_controller.rb",
      "class ErrorsController < ApplicationController\n  »skip_before_action :verify_authenticity_token\nend",
      { severity: "Low" },
    ],

    [
      "any origin with credentials",
      "a.ts",
      "»app.use(cors({ origin: true, credentials: true }));",
      { severity: "High" },
    ],
    [
      "an origin that is sent back",
      ...express(
        '»res.setHeader("Access-Control-Allow-Origin", req.headers.origin);\nres.setHeader("Access-Control-Allow-Credentials", "true");',
      ),
    ],
    ["a cookie", ...express('»res.cookie("sid", id, { httpOnly: false, secure: false });'), { severity: "Medium" }],
    ["no algorithm", "a.js", '»jwt.verify(token, key, { algorithms: ["HS256", "none"] });'],
    ["a mode", "a.js", "»fs.chmodSync(file, 0o777);"],
    [
      "a public debugger",
      "a.py",
      'if __name__ == "__main__":\n»    app.run(host="0.0.0.0", debug=True)',
      { severity: "High" },
    ],
    ["Django's debug pages", "settings.py", '»DEBUG = True\nALLOWED_HOSTS = ["shop.example"]'],
    ["FastAPI's CORS", "a.py", '»app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_credentials=True)'],
    ["an exempt view", "a.py", "»@csrf_exempt\ndef transfer(request):\n    pay(request.user)"],
    ["an unverified token", "a.py", '»claims = jwt.decode(token, options={"verify_signature": False})'],
    ["entities", "a.py", "»parser = etree.XMLParser(resolve_entities=True)"],
    [
      "an origin function",
      ...goFile(
        "»var options = cors.Options{AllowOriginFunc: func(string) bool { return true }, AllowCredentials: true}",
      ),
    ],
    ["a cookie", ...go('»http.SetCookie(w, &http.Cookie{Name: "sid", Value: id, Secure: false})')],
    ["Spring's CSRF", ...java("»void chain(HttpSecurity http) { http.csrf(csrf -> csrf.disable()).formLogin(); }")],
    [
      "entities",
      ...java('»void parser() { factory.setFeature("http://xml.org/sax/features/external-general-entities", true); }'),
    ],
    ["a permissive layer", "a.rs", "»fn app() -> Router { Router::new().layer(CorsLayer::very_permissive()) }"],
    ["a policy", "Program.cs", "»app.UseCors(policy => policy.SetIsOriginAllowed(_ => true).AllowCredentials());"],
    ["the exception page", "Program.cs", "»app.UseDeveloperExceptionPage();"],
    ["entities", ...php("»$document->loadXML($xml, LIBXML_NOENT | LIBXML_DTDLOAD);")],
    ["an unverified token", "a.rb", "»claims = JWT.decode(token, nil, false)"],
    [
      "a skipped check",
      "a.rb",
      "class TransfersController < ApplicationController\n»  skip_before_action :verify_authenticity_token\nend",
    ],
  ],
  safe: [
    [
      "a cookie flag that is said to be set apart",
      "app/run.py",
      "# The app's own setting handles this.\nTalisman(app, session_cookie_secure=False)",
    ],

    [
      "an expiry that is said to be checked apart",
      "src/a.js",
      'import jwt from "jsonwebtoken";\n// The session store checks the expiry.\nexport const read = (token) => jwt.verify(token, KEY, { ignoreExpiration: true });',
    ],

    [
      "any origin without credentials",
      "a.ts",
      'app.use("/public", cors({ origin: "*" }));\napp.use("/account", cors({ origin: ["https://shop.example"], credentials: true }));',
    ],
    [
      "a listed origin",
      ...express(
        'if (ORIGINS.has(req.headers.origin)) res.setHeader("Access-Control-Allow-Origin", req.headers.origin);\nres.setHeader("Access-Control-Allow-Credentials", "true");',
      ),
    ],
    ["mail over STARTTLS", "a.js", "createTransport({ port: 587, secure: false });"],
    ["a cookie that the page reads", ...express('res.cookie("XSRF-TOKEN", value, { httpOnly: false, secure: true });')],
    ["a local debugger", "a.py", "app.run(debug=True)"],
    ["a class for development", "a.py", "class DevelopmentConfig:\n    SESSION_COOKIE_SECURE = False"],
    ["a webhook", "a.py", "@csrf_exempt\ndef paid(request):\n    check_signature(request)"],
    ["modes", ...goFile("func save() { os.MkdirAll(dir, 0o777); os.Chmod(file, 0o755); os.Chmod(shared, 0o1777) }")],
    [
      "a stateless service",
      ...java(
        "void chain(HttpSecurity http) {\nhttp.csrf(AbstractHttpConfigurer::disable);\nhttp.sessionManagement(s -> s.sessionCreationPolicy(SessionCreationPolicy.STATELESS));\n}",
      ),
    ],
    ["development", "Program.cs", "if (app.Environment.IsDevelopment()) app.UseDeveloperExceptionPage();"],
    ["a verified token", "a.rb", 'JWT.decode(token, key, true, algorithm: "HS256")'],
  ],
});
