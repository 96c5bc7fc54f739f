import { ruleCases } from "../../../support/rule-cases.ts";
import { csharp, express, go, java, laravel, rails } from "./handlers.ts";

ruleCases("secret-in-log", {
  faulty: [
    [
      "a template",
      ...express("const { email, password } = req.body;\n»logger.info(`sign-in by ${email} with ${password}`);"),
      { severity: "High", title: "`password` is written to the log" },
    ],
    ["a header in a record", ...express('»req.log.debug({ sent: req.headers["authorization"] });')],
    ["a message that was built earlier", "a.py", 'text = "using key %s" % settings.API_KEY\n»log.warning(text)'],
    ["standard output", "a.py", '»print(os.environ["DB_PASSWORD"])', { severity: "Medium" }],
    ["an attribute", ...go('»slog.Info("call", "auth", r.Header.Get("Authorization"))')],
    ["a getter", ...java('»void signIn(Login login) { log.debug("{} {}", login.getName(), login.getPassword()); }')],
    ["a captured name", "a.rs", '»fn connect(api_key: &str) { tracing::info!("using {api_key}"); }'],
    ["a field", "a.rs", '»fn sign_in(token: String) { info!(token = %token, "signed in"); }'],
    [
      "a message template",
      ...csharp('»void Refresh(Grant grant) { _logger.LogInformation("Got {Token}", grant.AccessToken); }'),
    ],
    ["a context", ...laravel("»Log::info('sign-in', ['password' => $request->input('password')]);")],
    ["a block", ...rails('»Rails.logger.debug { "secret: #{client.client_secret}" }')],
  ],
  safe: [
    [
      "a hash that a command prints",
      "a.go",
      'package a\nimport "fmt"\nfunc run(hashedPassword []byte) {\nfmt.Println(string(hashedPassword))\n}',
    ],

    [
      "its name, presence and length",
      ...express(
        'logger.info("password changed", { hasPassword, set: Boolean(apiKey), size: secret.length, password: "***" });',
      ),
    ],
    [
      "a part, or a mask",
      "a.py",
      'api_key = mask(raw)\nlog.info("%s %s %s", api_key, access_token[-4:], secret is None)',
    ],
    ["other tokens", "a.ts", "function parse(token) { console.log(token, nextPageToken, tokenCount, secretName); }"],
    ["a type that hides it", "a.rs", 'fn connect(password: SecretString) { debug!("{:?}", password); }'],
    ["a cancellation", ...csharp('void SignIn(CancellationToken token) { _logger.LogDebug("{Token}", token); }')],
    ["an enum's member", ...java('void signIn() { log.info("by {}", Method.PASSWORD); }')],
  ],
});
