import { inStatements, joinedBy, type QueryTable, questionMark } from "../../code/queries/table.ts";
import { simpleName } from "../../code/syntax/shapes.ts";

export const queries: QueryTable = {
  pattern: joinedBy("+"),
  drivers: [
    {
      proof: /\.prepareStatement$/,
      placeholder: questionMark,
      isTyped: true,
      bind: inStatements((statement, values) => values.map((one, at) => `${statement}.setObject(${at + 1}, ${one});`)),
    },
    {
      proof: /(^|\.)Jdbc(Template|Operations)\.(update|query|queryFor(List|Map|Object))$/,
      placeholder: questionMark,
      isTyped: true,
      bind({ call, values }) {
        const last = call.args.at(-1);
        // These two take what makes the result before the values.
        const count = /^query(ForObject)?$/.test(simpleName(call) ?? "") ? 2 : 1;
        return last && call.args.length === count ? [{ at: last.end, text: `, ${values.join(", ")}` }] : null;
      },
    },
  ],
};
