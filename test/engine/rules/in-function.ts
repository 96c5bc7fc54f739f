/** Each gives the path and the text of a file with one function around a body, and `above` before it. */
export const ts = (body, above = "") => ["src/a.ts", `${above}\nexport async function run(input) {\n${body}\n}`];
export const py = (body, above = "", def = "def") => [
  "app/a.py",
  `${above}\n${def} run(self, given):\n${body.replace(/^/gm, "    ")}`,
];
export const asyncPy = (body, above = "") => py(body, above, "async def");
export const go = (body, above = "") => [
  "a.go",
  `package a\n${above}\nfunc (s *S) Run(r *http.Request) error {\n${body}\n}`,
];
export const java = (body, above = "", returns = "Object") => [
  "A.java",
  `class A {\n${above}\n${returns} run() throws Exception {\n${body}\n}\n}`,
];
export const rs = (body, above = "") => [
  "src/a.rs",
  `${above}\nasync fn run(given: Given) -> Result<()> {\n${body}\n}`,
];
export const cs = (body, above = "") => ["A.cs", `class A {\n${above}\nasync Task<object> Run() {\n${body}\n}\n}`];
export const php = (body, above = "") => ["a.php", `<?php\n${above}\nfunction run($given) {\n${body}\n}`];
export const rb = (body, above = "") => ["app/a.rb", `${above}\ndef run(given)\n${body}\nend`];
