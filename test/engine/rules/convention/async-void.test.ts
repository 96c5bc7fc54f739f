import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("async-void", {
  faulty: [
    [
      "a method",
      "A.cs",
      "class A {\n»async void Save() { await Flush(); }\n}",
      { replacement: { text: "async Task Save() { await Flush(); }" } },
    ],
  ],
  safe: [
    [
      "one that catches its own errors",
      "A.cs",
      "class A {\nasync void Refresh() {\ntry { await Load(); } catch (Exception error) { Log(error); }\n}\n}",
    ],

    ["an event handler", "A.cs", "class A { async void Saved(object sender, EventArgs e) { await Flush(); } }"],
    ["a task", "A.cs", "class A { async Task Save() { await Flush(); } }"],
  ],
});
