/** How one language is usually written: its naming, and how it documents and marks what is public. */
export type StyleTable = Record<string, never>;
