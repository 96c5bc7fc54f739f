/** Changes after which `terraform apply` destroys something that holds data, or is free to. */
import type { Fault } from "../faults.ts";
import { type Block, everyIn, settingOf, unquoted } from "./blocks.ts";
import { addressOf, type Module } from "./module.ts";

/** The types that hold data, each with the settings that its provider cannot change in place. */
const STATEFUL = new Map(
  Object.entries({
    aws_db_instance: "identifier engine db_name username storage_encrypted kms_key_id snapshot_identifier",
    aws_rds_cluster:
      "cluster_identifier engine database_name master_username storage_encrypted kms_key_id db_subnet_group_name",
    aws_docdb_cluster: "cluster_identifier master_username storage_encrypted kms_key_id",
    aws_neptune_cluster: "cluster_identifier storage_encrypted",
    aws_redshift_cluster: "cluster_identifier master_username",
    aws_dynamodb_table: "name hash_key range_key",
    aws_s3_bucket: "bucket bucket_prefix",
    aws_ebs_volume: "availability_zone encrypted kms_key_id snapshot_id",
    aws_efs_file_system: "creation_token encrypted kms_key_id performance_mode",
    aws_elasticache_cluster: "cluster_id",
    aws_elasticache_replication_group: "replication_group_id at_rest_encryption_enabled",
    aws_elasticsearch_domain: "domain_name",
    aws_opensearch_domain: "domain_name",
    aws_msk_cluster: "cluster_name",
    aws_kinesis_stream: "name",
    aws_sqs_queue: "name fifo_queue",
    aws_kms_key: "key_usage customer_master_key_spec",
    aws_cognito_user_pool: "username_attributes alias_attributes",
    aws_ecr_repository: "name",
    aws_backup_vault: "name",
    google_sql_database_instance: "name region encryption_key_name",
    google_sql_database: "name",
    google_storage_bucket: "name location",
    google_bigquery_dataset: "dataset_id location",
    google_bigquery_table: "table_id dataset_id",
    google_compute_disk: "name zone type",
    google_spanner_instance: "name",
    google_spanner_database: "name",
    google_bigtable_instance: "name",
    google_filestore_instance: "name tier",
    google_redis_instance: "name region",
    google_kms_crypto_key: "name purpose",
    azurerm_storage_account: "name location resource_group_name account_tier",
    azurerm_storage_container: "name",
    azurerm_managed_disk: "name location resource_group_name",
    azurerm_mssql_server: "name location resource_group_name administrator_login",
    azurerm_mssql_database: "name collation",
    azurerm_postgresql_flexible_server: "name location resource_group_name administrator_login",
    azurerm_postgresql_server: "name location resource_group_name administrator_login",
    azurerm_mysql_flexible_server: "name location resource_group_name administrator_login",
    azurerm_cosmosdb_account: "name location resource_group_name kind",
    azurerm_key_vault: "name location resource_group_name",
    kubernetes_persistent_volume_claim: "",
  }),
);
const STATEFUL_MODULE =
  /(^|[/-])(rds|rds-aurora|s3-bucket|dynamodb-table|efs|sql-db|cloud-storage|database|postgres(ql)?|mysql)(\/|$|\?)/;

/** Each setting's unsafe value, and whether leaving it out means the same. */
const PROTECTIONS = new Map<string, [unsafe: string, isDefault: boolean]>([
  ["prevent_destroy", ["false", true]],
  ["deletion_protection", ["false", true]],
  ["deletion_protection_enabled", ["false", true]],
  ["force_destroy", ["true", false]],
  ["skip_final_snapshot", ["true", false]],
  ["backup_retention_period", ["0", false]],
]);

function holdsData(block: Block): boolean {
  if (block.key === "module") return STATEFUL_MODULE.test(unquoted(settingOf(block, "source")?.value[0] ?? ""));
  return block.key === "resource" && STATEFUL.has(block.labels[0] ?? "");
}

/** Null if it cannot be told from the text. */
function literalOf(setting: Block, module: Module): string | null {
  const values = module.valuesOf(setting);
  const isComputed = (value: string): boolean =>
    /\$\{|^(var|local|data|module|each|count|aws_\w+|google_\w+|azurerm_\w+|random_\w+)\./.test(value);
  return values.length === 0 || values.some(isComputed) || setting.value.includes("(") ? null : values.join();
}

function destruction(line: number, title: string, detail: string, more: Partial<Fault> = {}): Fault {
  const check = "Run `terraform plan` against the real state, and look for `destroy` or `must be replaced`.";
  return { kind: "destruction", line, severity: "High", title, detail, check, ...more };
}

function* lostProtections(old: Block, now: Block, before: Module, after: Module): Iterable<Fault> {
  const settings = new Map(everyIn(now).map((one) => [one.key, one]));
  for (const was of everyIn(old)) {
    const [unsafe, isDefault] = PROTECTIONS.get(was.key) ?? [];
    const is = settings.get(was.key);
    // Google's provider protects unless it is told not to.
    const isDropped = !is && isDefault && !(was.key === "deletion_protection" && old.labels[0]?.startsWith("google_"));
    if (
      !unsafe ||
      [unsafe, null].includes(literalOf(was, before)) ||
      !(isDropped || (is && literalOf(is, after) === unsafe))
    )
      continue;
    yield lostProtection(is ?? was, is ? unsafe : null, now, after);
  }
  const known = new Set(everyIn(old).map(({ key }) => key));
  for (const [key, [unsafe, isDefault]] of PROTECTIONS) {
    const is = settings.get(key);
    const wasSafe = !isDefault || (key === "deletion_protection" && old.labels[0]?.startsWith("google_"));
    if (is && !known.has(key) && wasSafe && literalOf(is, after) === unsafe)
      yield lostProtection(is, unsafe, now, after);
  }
}

/** `value` is null for a setting that is removed. */
function lostProtection({ key, line }: Block, value: string | null, resource: Block, { side }: Module): Fault {
  const title = `${value ? `\`${key} = ${value}\` weakens` : `Removing \`${key}\` ends`} the protection of ${addressOf(resource) ? side.show(addressOf(resource)) : "a resource"}`;
  const detail = "A later plan that replaces or removes it can then delete it with its data, with no way back.";
  return destruction(line, title, detail, {
    severity: "Medium",
    isRemoval: !value,
    fix: "Keep the protection, or say in the change why this resource is to go.",
  });
}

function* replacements(old: Block, now: Block, before: Module, after: Module): Iterable<Fault> {
  const name = after.side.show(addressOf(now));
  const ignored = settingOf(settingOf(now, "lifecycle"), "ignore_changes")?.value ?? [];
  for (const key of STATEFUL.get(now.labels[0] ?? "")?.split(" ") ?? []) {
    const [was, is] = [settingOf(old, key), settingOf(now, key)];
    if (!is || ignored.includes(key) || ignored.includes("all")) continue;
    const from = was ? literalOf(was, before) : /encrypt(ed|ion_enabled)$/.test(key) ? "false" : null;
    const to = literalOf(is, after);
    // Two names that are made of the same variables differ if their fixed parts do.
    const variablesOf = ({ value }: Block): string =>
      value
        .join()
        .match(/\$\{[^}]*\}/g)
        ?.join() ?? "";
    const isReworded =
      was &&
      is.value.length === 1 &&
      variablesOf(is) !== "" &&
      variablesOf(is) === variablesOf(was) &&
      is.value[0] !== was.value[0];
    if (!isReworded && (from === null || to === null || from.toLowerCase() === to.toLowerCase())) continue;
    if (key === "identifier") {
      const detail =
        "Its endpoint changes with it. Before version 5, the AWS provider also destroys it and makes an empty one.";
      yield destruction(is.line, `Changing \`identifier\` renames or replaces ${name}`, detail, {
        severity: "Medium",
        fix: "Keep the value, or plan for the outage.",
      });
      continue;
    }
    const fix = "Keep the value, or create a second resource and move the data before the first goes.";
    yield destruction(
      is.line,
      `Changing \`${key}\` replaces ${name}`,
      "The provider cannot change this in place. It destroys the resource and makes an empty one.",
      { fix },
    );
  }
}

export function* destructionsBetween(before: Module, after: Module): Iterable<Fault> {
  const moves = after.folder.blocks.filter(({ key }) => key === "moved" || key === "removed");
  const accounted = new Set(moves.map((one) => settingOf(one, "from")?.value[0]));
  const current = groupByAddress(after.folder.blocks, after.own.blocks);
  const earlier = groupByAddress([], before.own.blocks);
  for (const [address, old] of earlier) {
    const now = current.get(address);
    const name = before.side.show(address);
    const isOwn = now && (address === "" || after.own.addresses.has(address));
    if (isOwn) yield* lostProtections(old, now, before, after);
    if (!holdsData(old) || accounted.has(address)) continue;
    if (!now) {
      const heir = after.own.blocks.find((one) => one.labels[0] === old.labels[0] && !earlier.has(addressOf(one)));
      const detail = "No `moved` or `removed` block names it, so the next apply deletes it with its data.";
      yield heir
        ? destruction(
            heir.line,
            `Renaming ${name} destroys it`,
            `${detail} ${after.side.show(addressOf(heir))} starts empty.`,
          )
        : destruction(old.line, `${name} will be destroyed`, detail, { isRemoval: true });
    } else if (isOwn) {
      yield* replacements(old, now, before, after);
      const [each, count] = [settingOf(now, "for_each"), settingOf(now, "count")];
      const cause =
        each && !settingOf(old, "for_each")
          ? each
          : count?.value.join() === "0" && settingOf(old, "count")?.value.join() !== "0"
            ? count
            : null;
      if (cause)
        yield destruction(
          cause.line,
          `\`${cause.key}\` destroys the present ${name}`,
          "Its address no longer exists, and no `moved` block gives it a new one.",
        );
    }
  }
}

/** Hunks may show one resource in several parts, which are joined. `own` blocks win over the `folder`'s. */
function groupByAddress(folder: readonly Block[], own: readonly Block[]): Map<string, Block> {
  const joined = new Map<string, Block>();
  for (const block of own.filter((one) => one.key === "" || addressOf(one) !== "")) {
    const known = joined.get(addressOf(block));
    joined.set(addressOf(block), known ? { ...known, children: [...known.children, ...block.children] } : block);
  }
  return new Map([...folder.map((block) => [addressOf(block), block] as const), ...joined]);
}
