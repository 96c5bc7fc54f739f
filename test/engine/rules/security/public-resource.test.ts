import { ruleCases } from "../../../support/rule-cases.ts";

const resource = (type, body, name = "a") => [
  "infra/main.tf",
  `resource "${type}" "${name}" {\n${body.replace(/^/gm, "  ")}\n}`,
];
const rule = (kind, port, mark = "") =>
  `${kind} {\n  from_port = ${port}\n  to_port = ${port}\n  protocol = "tcp"\n${mark}  cidr_blocks = ["0.0.0.0/0"]\n}`;
const service = (head, spec) => [
  "db.yaml",
  `apiVersion: v1\nkind: Service\n${head}spec:\n  ports:\n  - port: 5432\n${spec}`,
];
const ports = (list, path = "docker-compose.yml") => [
  path,
  `services:\n  db:\n    image: postgres\n    ports:\n${list}`,
];

ruleCases("public-resource", {
  faulty: [
    [
      "a bucket that all may write",
      ...resource("aws_s3_bucket_acl", '»acl = "public-read-write"'),
      { severity: "Critical" },
    ],
    [
      "a lifted block",
      ...resource("aws_s3_bucket_public_access_block", "»block_public_acls = false\nblock_public_policy = false"),
    ],
    [
      "Google's bucket",
      ...resource("google_storage_bucket_iam_member", 'role = "roles/storage.objectViewer"\n»member = "allUsers"'),
    ],
    [
      "a resource that is only called public",
      ...resource("aws_s3_bucket_acl", 'bucket = "invoices"\n»acl = "public-read"', "public"),
    ],
    ["Azure's container", ...resource("azurerm_storage_container", '»container_access_type = "blob"')],
    ["a database", ...resource("aws_db_instance", "»publicly_accessible = true"), { severity: "High" }],
    [
      "Cloud SQL",
      ...resource(
        "google_sql_database_instance",
        'settings {\n  authorized_networks {\n»    value = "0.0.0.0/0"\n  }\n}',
      ),
    ],
    ["SSH beside HTTPS", ...resource("aws_security_group", `${rule("ingress", 443)}\n${rule("ingress", 22, "»")}`)],
    ["every port", ...resource("aws_vpc_security_group_ingress_rule", 'ip_protocol = "-1"\n»cidr_ipv6 = "::/0"')],
    [
      "a variable's default",
      "main.tf",
      `variable "from" {\n  default = ["0.0.0.0/0"]\n}\n${resource("aws_security_group_rule", 'type = "ingress"\nfrom_port = 3000\nto_port = 4000\n»cidr_blocks = var.from')[1]}`,
    ],
    [
      "Google's firewall",
      ...resource(
        "google_compute_firewall",
        'allow {\n  protocol = "tcp"\n  ports = ["80", "5432"]\n}\n»source_ranges = ["0.0.0.0/0"]',
      ),
    ],
    [
      "Azure's rule",
      ...resource(
        "azurerm_network_security_rule",
        'direction = "Inbound"\naccess = "Allow"\ndestination_port_range = "3389"\n»source_address_prefix = "*"',
      ),
    ],
    [
      "a list of ports",
      ...resource(
        "aws_security_group",
        `dynamic "ingress" {\nfor_each = [443, 22]\n${rule("content", "ingress.value", "»")}\n}`,
      ),
    ],
    ["a load balancer", ...service("", "»  type: LoadBalancer")],
    [
      "a published port",
      ...ports(
        '»      - "5432:5432"\n»      - 0.0.0.0:16379:6379\n»      - target: 3306\n        published: 3306\n    restart: always',
      ),
      { severity: "Medium" },
    ],
    ["one in production", ...ports("»      - 5432:5432", "compose.prod.yaml"), { severity: "High" }],
  ],
  safe: [
    [
      "what goes out",
      ...resource("aws_security_group", `${rule("egress", 5432)}\n# ${rule("ingress", 22).replaceAll("\n", " ")}`),
    ],
    ["a private range", ...resource("aws_security_group", rule("ingress", 22).replace("0.0.0.0/0", "10.0.0.0/8"))],
    [
      "a rule that denies",
      ...resource(
        "azurerm_network_security_rule",
        'access = "Deny"\ndestination_port_range = "22"\nsource_address_prefix = "*"',
      ),
    ],
    ["a site's files", ...resource("aws_s3_bucket_acl", 'acl = "public-read"', "website")],
    [
      "a public function",
      ...resource("google_cloud_run_service_iam_member", 'role = "roles/run.invoker"\nmember = "allUsers"'),
    ],
    [
      "an internal load balancer",
      ...service(
        'metadata:\n  annotations:\n    networking.gke.io/load-balancer-type: "Internal"\n',
        "  type: LoadBalancer",
      ),
    ],
    ["source ranges", ...service("", "  type: LoadBalancer\n  loadBalancerSourceRanges: [10.0.0.0/8]")],
    ["the stores of a test suite", ...ports("      - 5432:5432\n      - 6379:6379\n      - 3306:3306")],
    ["loopback and the web", ...ports('      - "127.0.0.1:5432:5432"\n      - 80:8080\n    expose:\n      - 6379')],
    ["a file named for development", ...ports("      - 5432:5432", "docker-compose.override.yml")],
    ["one that shows it", ...ports("      - 5432:5432\n  app:\n    volumes:\n      - .:/app")],
  ],
});
