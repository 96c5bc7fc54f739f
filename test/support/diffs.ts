const linesOf = (text) => text.replace(/^\n|\n$/g, "").split("\n");

export function newFile(path, text) {
  const lines = linesOf(text);
  const header = `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n`;
  return `${header}@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join("")}`;
}

/** One hunk from lines that already start with `+`, `-` or a space. */
export function hunk(path, text, start = 1) {
  const lines = linesOf(text);
  const count = (absent) => lines.filter((line) => !line.startsWith(absent)).length;
  return `--- a/${path}\n+++ b/${path}\n@@ -${start},${count("+")} +${start},${count("-")} @@\n${lines.join("\n")}\n`;
}

/** The new side of a whole file that is written as a hunk. */
export const newSideOf = (text) =>
  `${linesOf(text)
    .flatMap((line) => (line.startsWith("-") ? [] : [line.slice(1)]))
    .join("\n")}\n`;

export const INJECTION = newFile(
  "src/orders.ts",
  `app.get("/orders", async (req, res) => {
  const status = req.query.status;
  res.json(await db.query("SELECT id FROM orders WHERE status = '" + status + "'"));
});`,
);

export const HARMLESS = hunk("README.md", " # Shop\n-Sels things.\n+Sells things.");

/** Put together here, so that no credential-shaped text is committed. */
export const FAKE_TOKEN = ["ghp", "R8kT2mVq7ZpL4xNc9WdY3bHs6JfG1uEa5KoB"].join("_");
