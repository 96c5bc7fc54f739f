import type { Resolver } from "../resolve/resolver.ts";
import { CSharpModules } from "./csharp.ts";
import { GoModules } from "./go.ts";
import { JavaModules } from "./java.ts";
import { PhpModules } from "./php.ts";
import { PythonModules } from "./python.ts";
import { RubyModules } from "./ruby.ts";
import { RustModules } from "./rust.ts";
import type { ModuleSystem } from "./system.ts";
import { JavaScriptModules, TypeScriptModules } from "./typescript.ts";

const SYSTEMS: Readonly<Record<string, new (resolver: Resolver) => ModuleSystem>> = {
  typescript: TypeScriptModules,
  javascript: JavaScriptModules,
  python: PythonModules,
  go: GoModules,
  java: JavaModules,
  rust: RustModules,
  csharp: CSharpModules,
  php: PhpModules,
  ruby: RubyModules,
};

export function createModuleSystem(language: string, resolver: Resolver): ModuleSystem {
  const System = SYSTEMS[language];
  if (!System) throw new Error(`The language "${language}" has no module system in src/graph/modules/index.ts.`);
  return new System(resolver);
}
