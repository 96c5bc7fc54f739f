import { describe, expect, it } from "vitest";
import { lowered } from "../../support/syntax.ts";
import { expectSoundWhenCut } from "../soundness.ts";

const CASES = [
  [
    "<A.B c={d()} e />;",
    "call(callee=A.B, args=[collection(items=[pair(key=c, value=call(callee=d)), pair(key=e, value=true)])], form=tagged)",
  ],
  [
    '<p id="a">{b()}</p>;',
    'other(type=jsx_element, children=[other(type=jsx_tag, children=[pair(key=id, value="a")]), call(callee=b)])',
  ],
];

describe("lowering TSX", () => {
  it.each(CASES)("%j", async (code, expected) => {
    expect(await lowered("a.tsx", code)).toBe(expected);
    await expectSoundWhenCut("a.tsx", code);
  });
});
