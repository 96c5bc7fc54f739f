import { hasModifier } from "../../code/syntax/declarations.ts";
import { api, BUILT_IN, oneOf } from "../../code/syntax/library.ts";
import type { SyntaxDefinition } from "../language.ts";
import { completer } from "./fragments.ts";
import { lowering } from "./lowering.ts";
import { prepare } from "./prepare.ts";

export const syntax: SyntaxDefinition = {
  prepare,
  lowering,
  completer,
  scoping: { variables: "block", implicitThis: true, implicitReturn: true, selfNames: [] },
  declarations: {
    visibility: (node) =>
      hasModifier(node, "public", "open")
        ? "public"
        : hasModifier(node, "private", "fileprivate")
          ? "private"
          : "internal",
    marksOverrides: "always",
  },
  library: {
    iterators: oneOf("forEach map compactMap flatMap filter"),
    errors: { expected: oneOf("CancellationError"), finalizers: oneOf("deinit") },
    exits: [api(BUILT_IN, "fatalError preconditionFailure exit")],
    hoists: true,
    blocking: {
      calls: [
        { ...api(/^Thread$/, "sleep"), instead: "`Task.sleep`" },
        { ...api(BUILT_IN, "u?sleep"), instead: "`Task.sleep`" },
        { ...api(/^DispatchSemaphore\b/, "wait"), instead: "a continuation" },
      ],
    },
    tests: {
      markers: oneOf("Test"),
      named: /^test/,
      asserts: /^(XCT|#expect|#require|Issue\.record|confirmation|wait|fulfillment|measure)/,
      skip: /^XCTSkip$/,
    },
  },
  style: {
    naming: { function: ["camelCase", "PascalCase"], method: ["camelCase"], type: ["PascalCase"] },
    dictatedNames: /^test/,
    docComment: /^\/(\/\/|\*\*)/,
    environmentRead: /\b(?:environment\[|Environment\.get\()"/,
  },
  layout: { printedSpacing: /^[ \t]*#(?:if|el|endif).*/gm },
};
