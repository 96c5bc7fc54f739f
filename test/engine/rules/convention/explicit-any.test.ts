import { ruleCases } from "../../../support/rule-cases.ts";
import { ts } from "../in-function.ts";

ruleCases("explicit-any", {
  faulty: [
    ["a parameter", "a.ts", "»function f(order: any) {}", { title: "`order` is typed with `any`" }],
    ["a cast", ...ts("»return (input as any).id;")],
    ["a result", "a.ts", "»function f(): Promise<any[]> {}"],
  ],
  safe: [
    ["constraints and rest parameters", "a.ts", "function f<T extends Box<any>>(...rest: any[]) {}"],
    ["a reason", ...ts("// The library's types lack it.\nreturn (input as any).id;")],
  ],
});
