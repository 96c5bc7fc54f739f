import { ruleCases } from "../../../support/rule-cases.ts";

const pod = (spec, path = "deploy/app.yaml") => [
  path,
  `apiVersion: v1\nkind: Pod\nspec:\n${spec.replace(/^/gm, "  ")}`,
];
const service = (body, path = "compose.yaml") => [
  path,
  `services:\n  app:\n    image: app\n${body.replace(/^/gm, "    ")}`,
];
const PRIVILEGED = "containers:\n- name: a\n  securityContext:\n»    privileged: true";
const unmarked = PRIVILEGED.replace("»", "");

ruleCases("privileged-container", {
  faulty: [
    ["a privileged pod", ...pod(PRIVILEGED), { severity: "High" }],
    [
      "flow style",
      ...pod('»containers: [{name: a, securityContext: {capabilities: {drop: [ALL], add: ["SYS_ADMIN"]}}}]'),
    ],
    ["host namespaces", ...pod("»hostPID: true\n»hostNetwork: true")],
    [
      "the socket and the root",
      ...pod('volumes:\n- hostPath:\n»    path: /var/run/docker.sock\n»- hostPath: {path: "/"}'),
    ],
    [
      "a Helm template",
      "chart/templates/a.yaml",
      `{{- if .Values.on }}\n${pod(`image: {{ .Values.image }}\n{{- include "a" . }}\n${PRIVILEGED}`)[1]}\n{{- end }}`,
    ],
    ["a chart's values", "chart/values.yaml", "securityContext:\n»  privileged: true"],
    ["a script", "deploy.sh", "»docker run -d --privileged app\ndocker run --privileged tonistiigi/binfmt"],
    ["Compose", ...service('»privileged: true\n»pid: "host"\ncap_add:\n»  - SYS_ADMIN')],
    [
      "Compose's mounts",
      ...service(
        "volumes:\n»  - /var/run/docker.sock:/var/run/docker.sock:ro\n»  - /:/host\n  - type: bind\n»    source: /etc",
      ),
    ],
    ["Compose under another name", ...service("»privileged: true", "stacks/shop.yml")],
    [
      "the socket for a proxy",
      "compose.yml",
      "services:\n  proxy:\n    image: traefik\n»    volumes: [/run/docker.sock:/run/docker.sock]",
      { severity: "Low" },
    ],
  ],
  safe: [
    [
      "a hardened pod",
      ...pod(
        "hostPID: false\nsecurityContext:\n  privileged: false\n  capabilities:\n    drop: [ALL]\n    add: [NET_BIND_SERVICE]",
      ),
    ],
    ["a folder of logs", ...pod("volumes:\n- hostPath:\n    path: /var/log\nprobe:\n  path: /")],
    ["text in a ConfigMap", "a.yaml", "apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n    privileged: true"],
    ["a storage driver", ...pod(`${unmarked}\n  volumeMounts:\n  - mountPropagation: Bidirectional`)],
    ["what a chart's user must ask for", ...pod(`{{- if .Values.debug }}\n${unmarked}\n{{- end }}`)],
    ["a development overlay", ...pod(unmarked, "k8s/overlays/dev/app.yaml")],
    ["Compose for tests", ...service("privileged: true", "docker-compose.test.yml")],
    ["dropped capabilities", ...service("cap_drop:\n  - ALL\nvolumes:\n  - /etc/localtime:/etc/localtime:ro")],
  ],
});
