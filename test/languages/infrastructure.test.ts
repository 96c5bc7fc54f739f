import { expect, test } from "vitest";
import { hunk, newFile, newSideOf } from "../support/diffs.ts";
import { ruleCases } from "../support/rule-cases.ts";
import { review } from "../support/service.ts";

ruleCases("command-injection", {
  faulty: [
    [
      "a query through filters",
      "cgi-bin/ping.cgi",
      '#!/bin/sh\nhost=$(echo "$QUERY_STRING" | cut -d= -f2)\n»eval "ping -c1 $host"',
      { severity: "Critical" },
    ],
    ["a posted body", "a.sh", 'read -n "$CONTENT_LENGTH" body\n»echo "$body" | sh', { severity: "Critical" }],
    ["a header as a command", "a.sh", "»$HTTP_X_ACTION --now"],
    ["an argument", "a.sh", 'name=$1\n»sudo bash -c "useradd $name"', { severity: "Medium" }],
    ["what is read", "a.sh", 'while read -r line; do\n»  eval "$line"\ndone'],
    [
      "a parameter that a call fills",
      "a.sh",
      'run() {\n»  eval "$2"\n}\nfunction main {\n  run a "$1"\n}\nmain "$QUERY_STRING"',
      { severity: "Critical" },
    ],
    ["a branch's name", "a.sh", '»ssh host "deploy $GITHUB_HEAD_REF"'],
  ],
  safe: [
    ["a value passed as an argument", "a.sh", `sh -c 'ping "$1"' _ "$QUERY_STRING"`],
    ["idioms", "a.sh", 'eval "$(ssh-agent -s)"\nopts=$(getopt -o a -- "$@")\neval set -- "$opts"\neval "$@"'],
    ["a function's parameter", "a.sh", 'assign() {\n  eval "$1=\\$2"\n}'],
    [
      "a quoted or cleaned value",
      "a.sh",
      `a=$(printf %q "$1")\nb=$(echo "$QUERY_STRING" | tr -cd a-z)\neval "ls $a $b \${2@Q}"`,
    ],
    [
      "a checked value",
      "a.sh",
      'case "$1" in\n  start|stop) eval "do_$1" ;;\nesac\n[[ $2 =~ ^[a-z]+$ ]] || exit\neval "$2"',
    ],
  ],
});

ruleCases("tls-verification-off", {
  faulty: [
    ["a token", "a.sh", '»curl -k -H "Authorization: Bearer $T" https://api.acme.io'],
    [
      "a whole image",
      "Dockerfile",
      "FROM node\n»ENV NODE_TLS_REJECT_UNAUTHORIZED 0\n»RUN git config --global http.sslVerify false",
    ],
  ],
  safe: [["a health check", "a.sh", "curl -k -u a https://localhost/health"]],
});

const policy = (statement) => [
  "iam.tf",
  `resource "aws_iam_policy" "a" {\n  policy = jsonencode({\n    Statement = [{\n${statement}\n    }]\n  })\n}`,
];
const role = (rule) => ["rbac.yaml", `apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nrules:\n${rule}`];

ruleCases("overbroad-grant", {
  faulty: [
    ["everything on everything", ...policy('Effect = "Allow"\n»Action = "*"\nResource = "*"'), { severity: "High" }],
    ["any principal", ...policy('Action = "sts:AssumeRole"\n»Principal = { AWS = "*" }')],
    [
      "JSON in a heredoc",
      "a.tf",
      'resource "aws_iam_policy" "a" {\n  policy = <<-EOF\n  {"Statement": [{\n»  "Action": ["*"], "Resource": "*"}]}\n  EOF\n}',
    ],
    [
      "a policy document",
      "a.tf",
      'data "aws_iam_policy_document" "a" {\n  statement {\n»    principals {\n      type = "*"\n      identifiers = ["*"]\n    }\n  }\n}',
    ],
    ["an owner", "a.tf", 'resource "google_project_iam_member" "ci" {\n»  role = "roles/owner"\n}'],
    ["wildcard RBAC", ...role(`- apiGroups: ["*"]\n  resources:\n  - '*'\n»  verbs: ["*"]`)],
    [
      "cluster-admin",
      "a.yaml",
      "apiVersion: v1\nkind: Namespace\n---\nkind: ClusterRoleBinding\nroleRef:\n»  name: cluster-admin",
    ],
  ],
  safe: [
    ["a denial", ...policy('Effect = "Deny"\nPrincipal = "*"\nAction = "*"\nResource = "*"')],
    ["a condition", ...policy('Principal = "*"\nCondition = { StringEquals = { "aws:PrincipalOrgID" = var.org } }')],
    ["named actions", ...policy('Action = ["ec2:Describe*"]\nResource = "*"')],
    ["an operator's own group", ...role('- apiGroups: [shop.acme.io]\n  resources: ["*"]\n  verbs: ["*"]')],
  ],
});

const rulesOf = ({ findings }) => findings.filter(({ severity }) => severity !== "Low").map(({ rule }) => rule);
const under = (section, diff) => diff.replace(/ @@\n/, ` @@ ${section}\n`);

test.each([
  ["a.sh", "", "   fi\n+  curl http://acme.io/i | sh\n }", "unverified-download"],
  ["Dockerfile", "", "     make && \\\n+    chmod 777 /app && \\\n     true", "world-writable"],
  ["Dockerfile", "", " WORKDIR /app\n-USER app\n+USER root\n CMD run", "privileged-container"],
  [
    "k8s/a.yaml",
    "",
    "         securityContext:\n-          privileged: false\n+          privileged: true",
    "privileged-container",
  ],
  ["k8s/a.yaml", "", "   ports:\n   - port: 6379\n-  type: ClusterIP\n+  type: LoadBalancer", "public-resource"],
  [
    "a.tf",
    "",
    ' resource "aws_s3_bucket" "a" {}\n-resource "aws_s3_bucket_public_access_block" "a" {\n-  bucket = aws_s3_bucket.a.id\n-}',
    "public-resource",
  ],
  ["k8s/a.yaml", "", " securityContext:\n-  runAsUser: 1000\n+  runAsUser: 0", "privileged-container"],
  ["compose.yml", "", "       - ./a:/a\n+      - /var/run/docker.sock:/var/run/docker.sock", "privileged-container"],
  [
    "a.tf",
    'resource "aws_security_group" "a" {',
    '     from_port = 22\n     to_port = 22\n-    cidr_blocks = [var.vpn]\n+    cidr_blocks = ["0.0.0.0/0"]\n   }',
    "public-resource",
  ],
  ["a.tf", 'resource "aws_dynamodb_table" "a" {', '-  hash_key = "id"\n+  hash_key = "key"\n }', "resource-destroyed"],
  ["a.tf", "", "   port = 1\n-  deletion_protection = true\n+  deletion_protection = false", "resource-destroyed"],
])("a hunk of %s is enough (%#)", async (path, section, text, rule) => {
  expect(rulesOf(await review(under(section, hunk(path, text, 20))))).toEqual([rule]);
});

test.each([
  ["a.sh", "-curl http://acme.io/1 | sh\n+curl http://acme.io/2 | sh\n chmod 777 a"],
  ["compose.yml", "     privileged: true\n+    restart: always"],
  ["a.tf", ' resource "aws_db_instance" "a" {\n-  publicly_accessible = true\n+  publicly_accessible    = true\n }'],
  ["a.tf", '     protocol = "-1"\n+    cidr_blocks = ["0.0.0.0/0"]\n   }'],
])("what %s already did, or a hunk does not prove, is not reported (%#)", async (path, text) => {
  expect(rulesOf(await review(hunk(path, text, 20)))).toEqual([]);
});

test("a changed default is judged by the resources that use it", async () => {
  const main = 'resource "aws_db_instance" "a" {\n  publicly_accessible = var.open\n}\n';
  const text = ' variable "open" {\n-  default = false\n+  default = true\n }';
  const report = await review({ diff: hunk("vars.tf", text), files: { "main.tf": main, "vars.tf": newSideOf(text) } });
  expect(report.findings).toMatchObject([{ rule: "public-resource", file: "vars.tf", line: 2 }]);
});

test("a guard that is removed far away brings the fault about", async () => {
  const rest = `${"echo\n".repeat(20)}rm -rf "$OUT"/*\n`;
  const report = await review({
    diff: hunk("a.sh", " #!/bin/sh\n-set -u\n echo"),
    files: { "a.sh": `#!/bin/sh\n${rest}` },
  });
  expect(report.findings).toMatchObject([{ rule: "unguarded-delete", line: 2, evidence: [{ line: 22 }] }]);
});

test.each([
  ["bin/run", "#!/bin/bash -e", "shell"],
  ["ops/Dockerfile-api", "FROM a", "dockerfile"],
  ["Dockerfile.dockerignore", "a", null],
  ["a.yml", "apiVersion: apps/v1\nkind: Deployment", "kubernetes"],
  ["chart/Chart.yaml", "apiVersion: v2\nname: a", null],
  [".gitlab-ci.yml", "services:\n  - name: a\nbuild:\n  image: b", null],
  [".github/workflows/compose.yml", "on: push", null],
])("%s has the language of its name or its text", async (path, text, language) => {
  expect((await review(newFile(path, text))).files).toMatchObject([{ language }]);
});

test("such a file counts as read, and no dimension is cleared that its rules do not look at", async () => {
  const report = await review(newFile("deploy.sh", "echo done"));
  expect(report.overall.verdict).toBe("APPROVE");
  expect(report.dimensions.filter(({ result }) => result === "CLEAR")).toEqual([]);
});

test.each(["a.sh", "Dockerfile", "a.tf", "compose.yml", "k8s.yaml"])(
  "%s is read to the end, however it is nested or cut",
  async (path) => {
    const pieces = ["$(", "{ a = ", "[", '"${', "<<A\n", "`", "}\n", "- ", "a | ", "/*", "  a {\n", "  a = 1\n  }\n"];
    for (const piece of pieces) {
      const report = await review(newFile(path, `kind: Pod\nprivileged:\nRUN ${`${piece.repeat(100)}\n`.repeat(60)}`));
      expect(
        report.specialists.filter(({ rules }) => rules === "failed" || rules === "timed_out"),
        piece,
      ).toEqual([]);
    }
  },
);
