import { ruleCases } from "../../../support/rule-cases.ts";
import { cs } from "../in-function.ts";

ruleCases("rethrow-resets-trace", {
  faulty: [
    [
      "the caught exception",
      ...cs("try { return Go(); } catch (Exception ex) {\n»throw ex;\n}"),
      { replacement: { text: "throw;" } },
    ],
  ],
  safe: [
    ["a bare throw", ...cs("try { return Go(); } catch (Exception ex) { Log(ex); throw; }")],
    ["another exception", ...cs("try { return Go(); } catch (Exception ex) { var outer = Wrap(ex); throw outer; }")],
  ],
});
