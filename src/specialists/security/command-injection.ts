import { shellScripts, sinkUses } from "../../syntax/flow/sinks.ts";
import type { CodeRule } from "../rule.ts";
import { type Injection, injections } from "./injection.ts";

const shell: Injection = {
  hazard: "shell",
  target: "a shell command",
  harm: "run any command with this program's rights",
  looksThePart: (text) =>
    /^[a-z./][\w./-]* \S/.test(text) && !/^(select|insert|update|delete|create|drop|alter|pragma) /i.test(text),
  // With no constant text before it, the value is the command itself: running it is what was asked for.
  suspects: ({ before }) => /\w/.test(before.replace(/^\/[ck] /i, "")),
};

export const commandInjection: CodeRule = {
  id: "command-injection",
  summary: "Request input, or a value of unknown origin, becomes part of a command that a shell parses.",
  severity: "Critical",
  confidence: 95,
  effort: "S",
  source: "OWASP:A03",
  roles: { example: "Medium", script: "Medium" },
  check: (context) =>
    injections(shell, [...sinkUses(context.source, "shell"), ...shellScripts(context.source)], context),
};
