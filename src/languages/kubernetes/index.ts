import type { Language } from "../language.ts";

/** A hunk, or a chart's values, may show neither `apiVersion` nor `kind`, so keys that only Kubernetes has count too. */
const SIGN =
  /^apiVersion: *["']?(v1|[\w.-]+\/v\d\w*)["']? *$|^apiVersion:.*\{\{|^kind: *[A-Z]\w+ *$|^[ -]*((pod|container)?[sS]ecurityContext|host(Path|PID|IPC|Network)|roleRef|apiGroups|verbs|containerPort|targetPort|volumeMounts|imagePullPolicy|allowPrivilegeEscalation):|^ +type: *(LoadBalancer|NodePort)\b|^ +kind: *ClusterRole\b/m;

export const kubernetes: Language = {
  name: "kubernetes",
  title: "Kubernetes",
  text: {
    extensions: [],
    content: { paths: /\.ya?ml$/i, sign: SIGN },
    highlighter: "yaml",
    faults: async () => (await import("./faults.ts")).finder,
  },
};
