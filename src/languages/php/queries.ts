import { afterSql, asList, inStatements, joinedBy, type QueryTable, questionMark } from "../../code/queries/table.ts";

const executed = inStatements((statement, values) => [`${statement}->execute(${asList(values)});`]);

export const queries: QueryTable = {
  opener: "{",
  pattern: joinedBy(".", "'"),
  drivers: [
    { proof: /(^|\.)DB\.(select(One)?|insert|update|delete)$/, placeholder: questionMark, bind: afterSql(asList) },
    { proof: /\.(where|orWhere)Raw$/, placeholder: questionMark, bind: afterSql(asList), takesCondition: true },
    {
      proof: /^PDO\.query$/,
      placeholder: questionMark,
      bind(site) {
        const following = site.call.args.length === 1 && executed(site);
        const renamed = { at: site.call.callee.end - "query".length, replaces: "query".length, text: "prepare" };
        return following ? [renamed, ...following] : null;
      },
    },
  ],
};
