import { java } from "../java/index.ts";
import { signs } from "../java/signs.ts";
import type { Language } from "../language.ts";

export const kotlin: Language = {
  name: "kotlin",
  title: "Kotlin",
  family: java.name,
  traits: {
    restTakesKeywords: true,
    sharesFolder: true,
    namedArguments: true,
    keepsDefaultsToItself: true,
    annotationsBindNames: true,
    typedSignatures: true,
  },
  text: {
    extensions: ["kt", "kts"],
    highlighter: "kotlin",
    signs: {
      ...signs,
      test: [
        /^import (kotlin\.test|io\.(kotest|mockk)|androidx\.test|io\.ktor\.server\.testing|org\.(junit|testng|mockito|assertj|springframework\.(boot\.)?test))\./m,
        /^[ \t]*@(\w*Test|Before\w*|After\w*)\b|: \w+Spec\(/m,
        /\bassert[A-Z]\w*[(<]|\bshould[A-Z]\w*/,
      ],
      serves: new RegExp(String.raw`${signs.serves.source}|\bcall\.(parameters|receive|request|respond)|\brouting \{`),
    },
    credentialCalls: java.text.credentialCalls ?? [],
    // Gradle's manifests and its folders of tests are in Java's record.
    paths: { test: /[a-z\d](Tests?|IT|Spec)\.kt$/, script: /\.gradle\.kts$|(^|\/)(buildSrc|build-logic)\/.*\.kts?$/ },
    linterConfigs: ["detekt.yml"],
  },
  syntax: {
    grammar: "@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm",
    load: async () => (await import("./syntax.ts")).syntax,
  },
  graph: async () => (await import("./modules.ts")).KotlinModules,
  flow: async () => (await import("./flow.ts")).flow,
};
