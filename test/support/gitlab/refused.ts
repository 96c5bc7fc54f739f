/** Thrown to answer with an error. */
export class Refused extends Error {
  constructor(status: number, message: unknown) {
    super(JSON.stringify(message));
    this.answer = { status, body: { message } };
  }
}

/** What no client should send, or the stand-in cannot judge. It is recorded. */
export class Violation extends Refused {
  constructor(message: string) {
    super(400, message);
  }
}

export function found(value, what: string) {
  if (!value) throw new Refused(404, `404 ${what} Not Found`);
  return value;
}
