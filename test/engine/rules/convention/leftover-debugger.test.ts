import { ruleCases } from "../../../support/rule-cases.ts";
import { cs, go, java, php, py, rb, rs, ts } from "../in-function.ts";

ruleCases("leftover-debugger", {
  faulty: [
    ["debugger", ...ts("»debugger;\ngo();"), { severity: "Low", replacement: { text: "" } }],
    ["breakpoint", ...py("»breakpoint()"), { severity: "Medium" }],
    ["pdb", ...py("»import pdb; pdb.set_trace()")],
    ["binding.pry", ...rb("»binding.pry")],
    ["byebug", ...rb("»byebug\ngo")],
    ["dbg!", ...rs("»dbg!(given);\nOk(())")],
    ["dd", ...php("»dd($given);")],
    ["a dump", ...go("»spew.Dump(r)\nreturn nil", 'import "github.com/davecgh/go-spew/spew"')],
    ["a dump", ...java("»Thread.dumpStack();\nreturn null;")],
    ["a break", ...cs("»Debugger.Break();\nreturn null;")],
  ],
  safe: [
    ["a method of that name", ...php("return $given->dump() . Yaml::dump($given);")],
    ["the file's own function", ...py("breakpoint()", "def breakpoint(): pass")],
    ["a variable", ...rb("debugger = given\ndebugger")],
    ["a switch for debugging", ...cs("if (Debugger.IsAttached) Debugger.Break();\nreturn null;")],
  ],
});
