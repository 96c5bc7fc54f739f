import { readFileSync } from "node:fs";
import { Problem } from "../src/shared/problem.ts";
import { decodeText } from "../src/shared/text.ts";

/** A fault that the user can put right, so it is shown without a stack. */
export class CommandError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function readText(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new CommandError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

export async function runCommand(command: () => Promise<void>): Promise<void> {
  try {
    await command();
  } catch (error) {
    if (!(error instanceof CommandError || error instanceof Problem)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  }
}
