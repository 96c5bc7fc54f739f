import type { Node } from "./nodes.ts";
import { simpleName } from "./shapes.ts";
import type { Source } from "./source.ts";

const TEST_ATTRIBUTE = /^(test|rstest|test_case|wasm_bindgen_test|quickcheck|bench)$/;

/** It is part of a test wherever its file lies, as in Rust's `#[cfg(test)]` modules and `#[test]` functions. */
export function isTestCode(source: Source, node: Node): boolean {
  const { inlineTestModule } = source.language.traits;
  for (let above: Node | null = node; above; above = above.parent) {
    if (above.kind === "namespace" && above.modifiers.includes("test")) return true;
    // A hunk may show the module and not the attribute above it.
    if (above.kind === "namespace" && above.body && !source.whole && inlineTestModule?.test(above.name)) return true;
    if (
      inlineTestModule &&
      above.kind === "function" &&
      above.decorators.some((mark) => TEST_ATTRIBUTE.test(simpleName(mark) ?? ""))
    ) {
      return true;
    }
  }
  return false;
}
