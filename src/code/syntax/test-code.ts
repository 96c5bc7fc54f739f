import type { Node } from "./nodes.ts";
import { simpleName } from "./shapes.ts";

const TEST_ATTRIBUTE = /^(test|rstest|test_case|wasm_bindgen_test|quickcheck|bench)$/;

/** It is part of a test wherever its file lies, as in Rust's `#[cfg(test)]` modules and `#[test]` functions. */
export function isTestCode(node: Node): boolean {
  for (let above: Node | null = node; above; above = above.parent) {
    if (above.kind === "namespace" && above.modifiers.includes("test")) return true;
    if (above.kind === "function" && above.decorators.some((mark) => TEST_ATTRIBUTE.test(simpleName(mark) ?? ""))) {
      return true;
    }
  }
  return false;
}
