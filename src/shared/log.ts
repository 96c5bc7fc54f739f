/** Logs where an error arose and its kind. Its message is left out, since that can quote the code under review. */
export function logFailure(what: string, error: unknown): void {
  const { name, stack = "", message } = error instanceof Error ? error : { name: typeof error, message: "" };
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/^\s+at .*/gm) ?? [];
  console.error(
    JSON.stringify({ event: "failure", what, error: name, at: frames.slice(0, 12).map((frame) => frame.trim()) }),
  );
}
