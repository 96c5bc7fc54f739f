/** Calls and options that mean the same in every migration framework. */

/** Calls whose first argument is SQL. */
export const RUNS_SQL =
  /^(exec(ute)?(_?(sql|query|update|unprepared|context|driver_sql))?|RunSQL|raw|query|sql|addSql|statement|unprepared|update|delete)$/i;
/** Calls that empty the table or model that they are called on. */
export const EMPTIES = /^(truncate|del|delete|delete_all|destroy_all)$/;
/** Options and chained calls, by what they say of a column. */
export const TRAITS = {
  nullable: ["nullable", "null", "allowNull"],
  required: ["notNullable"],
  filled:
    "default server_default db_default defaultValue defaultValueSql defaultTo computedColumnSql rowVersion useCurrent auto_now auto_now_add autoIncrement autoincrement storedAs virtualAs Computed Identity".split(
      " ",
    ),
  restated: ["change", "alter"],
  concurrent: ["algorithm", "postgresql_concurrently", "Annotation"],
  newName: ["new_column_name"],
  newType: ["type_", "type"],
  oldType: ["existing_type", "oldType"],
} as const;
