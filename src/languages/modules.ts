import type { ModuleSystem } from "../code/graph/modules/system.ts";
import type { Resolver } from "../code/graph/resolve/resolver.ts";
import { CSharpModules } from "./csharp/modules.ts";
import { GoModules } from "./go/modules.ts";
import { JavaModules } from "./java/modules.ts";
import { PhpModules } from "./php/modules.ts";
import { PythonModules } from "./python/modules.ts";
import { RubyModules } from "./ruby/modules.ts";
import { RustModules } from "./rust/modules.ts";
import { JavaScriptModules, TypeScriptModules } from "./typescript/modules.ts";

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
