import { notableCalls } from "../../../code/flow/sinks.ts";
import { isSpelt } from "../../../code/flow/spellings.ts";
import { enclosing } from "../../../code/syntax/shapes.ts";
import { isTestCode } from "../../../code/syntax/test-code.ts";
import { code } from "../../../shared/wording.ts";
import type { CodeRule } from "../rule.ts";
import { credentialsIn, isCredentialIn } from "./credentials.ts";
import { focusOf } from "./flows.ts";

const MAX_SURROUNDINGS = 2000;

export const secretInLog: CodeRule = {
  id: "secret-in-log",
  summary: "The value of a password, token or key is written to a log.",
  severity: "High",
  confidence: 80,
  effort: "XS",
  area: "Compliance",
  source: "CWE-532",
  roles: { example: "Low", script: "Low" },
  *check({ source, file, show }) {
    const { loggers, printers } = source.language.flow;
    for (const call of notableCalls(source)) {
      const isLog = isSpelt(source, call, loggers);
      if (!isLog && !isSpelt(source, call, printers)) continue;
      const credential = call.args
        .flatMap((argument) => credentialsIn(source, argument))
        .find((one) =>
          isCredentialIn(
            one,
            `${file.path} ${source.textOf(enclosing(call, "function") ?? call).slice(0, MAX_SURROUNDINGS)}`,
          ),
        );
      if (!credential || isTestCode(source, call)) continue;
      // A command that makes a hash is there to print it.
      if (!isLog && /hash/i.test(credential.name)) continue;
      const value = credential.node.kind === "name" ? code(credential.name) : show(credential.node);
      const where = isLog ? "the log" : "standard output";
      yield {
        at: call,
        focus: focusOf(call),
        trail: source.isReal(credential.node) ? [{ span: credential.node, note: "the credential" }] : [],
        title: `${value} is written to ${where}`,
        detail: `The value of ${value} goes to ${where} in full. Logs are kept longer, copied further and read by more people than a credential may be${isLog ? "." : ", and a service's output is its log."}`,
        check: `Run this code once, and search ${where} for the value of ${value}.`,
        severity: isLog ? undefined : "Medium",
      };
    }
  },
};
