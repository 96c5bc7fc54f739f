// A bundler follows only imports that are spelt out, so this spells out those of each language in the registry.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** The tiers that a record loads on demand are not needed here. */
const withoutTables = {
  name: "without-tables",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\./ }, ({ kind }) => (kind === "dynamic-import" ? { external: true } : null)),
};

/** Node 20 cannot import TypeScript. */
async function readRegistry() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL("../src/languages/index.ts", import.meta.url))],
    plugins: [withoutTables],
    bundle: true,
    format: "esm",
    write: false,
  });
  return (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)).LANGUAGES;
}

/** Source that exports an object, with the default export of a module under each key. */
function table(name, entries) {
  const imports = entries.map(([, specifier], at) => `import ${name}_${at} from ${JSON.stringify(specifier)};\n`);
  const fields = entries.map(([key], at) => `${JSON.stringify(key)}: ${name}_${at}`);
  return `${imports.join("")}export const ${name} = { ${fields.join(", ")} };\n`;
}

/** The files of dist/languages, by name: the Worker's profiles and grammars, and the page's highlighters. */
export async function languageModules() {
  const languages = await readRegistry();
  const files = languages.flatMap(({ syntax, hosts = [] }) =>
    syntax
      ? [
          syntax.grammar,
          ...Object.values(syntax.grammarByExtension ?? {}),
          ...hosts.flatMap(({ grammar }) => grammar ?? []),
        ]
      : [],
  );
  const grammars = [...new Set(files)].map((file) => [file, `../../node_modules/${file}`]);
  const profiles = languages.map(({ name }) => [name, `../../profiles/${name}.md`]);
  const highlighters = languages.flatMap(({ name, text }) =>
    text.highlighter ? [[name, `refractor/${text.highlighter}`]] : [],
  );
  return {
    "assets.js": table("PROFILES", profiles) + table("GRAMMARS", grammars),
    "highlighters.js": table("HIGHLIGHTERS", highlighters),
  };
}
