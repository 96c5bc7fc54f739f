import { expect, test } from "vitest";
import { Tracer } from "../../../src/code/flow/tracer.ts";
import { tainted } from "../../../src/code/flow/value.ts";
import { parse, unlimited } from "../../support/syntax.ts";

const CODE = "export function find(name, kind) { db.query(name + kind + users.current() + other()); }";

async function originsWith(outside) {
  const source = await parse("a.ts", CODE);
  const [query] = source.all("call");
  const { taints } = new Tracer(source, "sql", query, unlimited(), outside).trace(query.args[0]);
  return Object.fromEntries(taints.map(({ origin, steps }) => [source.textOf(steps[0]), origin]));
}

test("what comes from other files is of unknown origin", async () => {
  expect(new Set(Object.values(await originsWith(undefined)))).toEqual(new Set(["unknown"]));
});

test("other files can show that a parameter or a result is input", async () => {
  const outside = {
    passedTo: (_func, parameter) => (parameter.target.name === "name" ? tainted("input", parameter) : null),
    resultOf: (call) => (call.callee.name === "current" ? tainted("input", call) : null),
  };
  expect(await originsWith(outside)).toEqual({
    name: "input",
    kind: "unknown",
    "users.current()": "input",
    "other()": "unknown",
  });
});
