/** What one language's standard library and usual packages do: which calls block, query, open or assert. */
export type LibraryTable = Record<string, never>;
