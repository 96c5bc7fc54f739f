import { markedCases } from "../../../support/marked-changes.ts";

const db = (body, path = "infra/db.tf") =>
  `== ${path}\nresource "aws_db_instance" "main" {\n  port = 5432\n${body}\n}\n`;
const REST = '== infra/main.tf\nprovider "aws" {}\n';
const REMOVED = `== infra/db.tf\nlocals {}\n-resource "aws_s3_bucket" "logs" {\n-  bucket = "logs"\n-}\n`;
const RENAMED =
  '== infra/db.tf\n-resource "aws_db_instance" "main" {\n+resource "aws_db_instance" "primary" {\n  port = 5432\n}\n';

markedCases("resource-destroyed", {
  faulty: [
    ["a removal", REMOVED, { severity: "High", title: "`aws_s3_bucket.logs` will be destroyed" }],
    ["a rename", RENAMED, { line: 1, title: "Renaming `aws_db_instance.main` destroys it" }],
    [
      "a volume claim",
      "== db.yaml\nkind: PersistentVolumeClaim\nmetadata:\n-  name: data\n+  name: db-data",
      { severity: "Medium" },
    ],
    ["a new for_each", db("+  for_each = var.shards"), { line: 3 }],
    ["a setting that forces replacement", db('-  db_name = "shop"\n+  db_name = "store"'), { line: 3 }],
    ["encryption that is switched on", db("+  storage_encrypted = true"), { severity: "High" }],
    [
      "protection that is switched off",
      db("-  deletion_protection = true\n+  deletion_protection = false"),
      { severity: "Medium" },
    ],
    ["a lifecycle block that is removed", db("-  lifecycle {\n-    prevent_destroy = true\n-  }"), {}],
    ["no last snapshot", db("+  skip_final_snapshot = true"), {}],
  ],
  safe: [
    [
      "a moved block in another file",
      `${RENAMED}${REST}+moved {\n+  from = aws_db_instance.main\n+  to = aws_db_instance.primary\n+}`,
    ],
    ["a claim that grows", "== db.yaml\nkind: PersistentVolumeClaim\nmetadata:\n  name: data\n+spec: {}"],
    ["a removed block", `${REMOVED}+removed {\n+  from = aws_s3_bucket.logs\n+}`],
    ["a move to another file", `${REMOVED}${REST}+resource "aws_s3_bucket" "logs" {\n+  bucket = "logs"\n+}`],
    ["a resource with no data", REMOVED.replace("aws_s3_bucket", "aws_iam_role")],
    [
      "the same value from a variable",
      `${db('-  db_name = "shop"\n+  db_name = var.name')}${REST}variable "name" {\n  default = "shop"\n}`,
    ],
    ["a setting that changes in place", db('-  instance_class = "a"\n+  instance_class = "b"')],
    ["a development environment", db('-  db_name = "shop"\n+  db_name = "store"', "envs/dev/db.tf")],
  ],
});
