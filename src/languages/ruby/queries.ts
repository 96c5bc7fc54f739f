import { afterSql, asList, type QueryTable, questionMark } from "../../code/queries/table.ts";

export const queries: QueryTable = {
  opener: "#{",
  pattern: (before, value, after) => `"${before}#{${value}}${after}"`,
  drivers: [
    // Active Record. Sequel's datasets, which start from `DB`, take no text here.
    {
      proof: /^(?!DB\b)(.*\.)?(where|find_by!?|where\(\)\.not|delete_by|destroy_by)$/,
      placeholder: questionMark,
      bind: afterSql(),
      takesCondition: true,
    },
    {
      proof: /(^|\.)(find|count)_by_sql$/,
      placeholder: questionMark,
      bind: ({ call, sql, values }) =>
        call.args.length > 1
          ? null
          : [
              { at: sql.start, text: "[" },
              { at: sql.end, text: `, ${values.join(", ")}]` },
            ],
    },
    {
      proof: /^SQLite3\.Database\.(new|open)\(\)\.(execute|query)$/,
      placeholder: questionMark,
      bind: afterSql(asList),
    },
  ],
};
