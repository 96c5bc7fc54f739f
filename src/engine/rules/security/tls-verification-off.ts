import type { TlsWeakness } from "../../../code/flow/table.ts";
import { enclosing, simpleName } from "../../../code/syntax/shapes.ts";
import type { ChangeRule, CodeRule } from "../rule.ts";
import { textFaults } from "../text-faults.ts";
import { isForDevelopment, isOptional } from "./intent.ts";
import { settingsFound } from "./weak-settings.ts";

const ADVICE: Record<TlsWeakness, { off: string; accepts: string; probe: string }> = {
  certificate: {
    off: "certificate verification",
    accepts: "any certificate, whoever made it",
    probe: "a self-signed certificate",
  },
  hostname: {
    off: "the check of the server's name",
    accepts: "a certificate that was issued for any other host",
    probe: "a certificate for another name",
  },
};

export const tlsVerificationOff: CodeRule & ChangeRule = {
  id: "tls-verification-off",
  summary: "A TLS client is told, on no condition, not to verify the server.",
  severity: "High",
  confidence: 85,
  effort: "S",
  source: "CWE-295",
  lintedAs: ["S501", "S323", "B501", "B323", "G402", "CA5359"],
  roles: { example: "Medium", script: "Medium" },
  checkChange: (context) => textFaults("tls", context),
  *check(context) {
    if (isForDevelopment(context.file.path)) return;
    for (const { node, advice, shown, place } of settingsFound(ADVICE, context)) {
      if (isOptional(context.source, node)) continue;
      const holder = simpleName(enclosing(node, "assign")?.target ?? node) ?? "";
      yield {
        ...place,
        // A client that is named for it stands beside a safe one, for those who ask.
        severity: /insecure.*(client|transport|agent)/i.test(holder) ? "Low" : undefined,
        title: `${shown} switches off ${advice.off}`,
        detail: `With ${shown}, this client accepts ${advice.accepts}, in every environment. Anyone on the network path can pose as the server, and read or change the traffic and the credentials in it.`,
        check: `Point the client at a local server that has ${advice.probe}: the request succeeds.`,
      };
    }
  },
};
