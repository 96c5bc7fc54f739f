import type { StyleTable } from "../../style.ts";

export const style: StyleTable = {};
