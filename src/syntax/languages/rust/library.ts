import type { LibraryTable } from "../../library.ts";

export const library: LibraryTable = {};
