/** The first column is set to the left and the others to the right. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => String(row[column] ?? "").length));
  const padded = (cell: string | number, column: number): string =>
    column === 0 ? String(cell).padEnd(width(column)) : String(cell).padStart(width(column));
  return rows.map((row) => `  ${row.map(padded).join("  ")}`.trimEnd()).join("\n");
}

export function percent(ratio: number | null): string {
  return ratio === null ? "-" : `${(100 * ratio).toFixed(1)}%`;
}

export function dollars(amount: number | null): string {
  return amount === null ? "unknown" : `$${amount.toFixed(3)}`;
}
