import type { ComponentChildren, JSX } from "preact";
import { Capped } from "./capped.tsx";

interface Props<T> {
  rows: readonly T[];
  /** By heading. On a phone each row is stacked, with the headings beside its cells. */
  columns: Record<string, (row: T) => ComponentChildren>;
}

export function Table<T>({ rows, columns }: Props<T>): JSX.Element {
  return (
    <Capped items={rows} first={50}>
      {(shown) => (
        <table>
          <thead>
            <tr>
              {Object.keys(columns).map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, at) => (
              <tr key={at}>
                {Object.entries(columns).map(([heading, cellOf]) => (
                  <td key={heading} data-heading={heading}>
                    <div>{cellOf(row)}</div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Capped>
  );
}
