/** What a path says about how its code is run. */

/** It runs in a browser, where a lost error or a stalled request costs one page. */
export function isPageScript(path: string): boolean {
  return /\.[jt]sx$|(^|\/)(static|public|assets|app\/javascript)\/.*\.[jt]s$/.test(path);
}

/** It is run once or by hand, so nobody waits on its speed. */
export function isOneOff(path: string): boolean {
  return /(^|\/)(\w*migrations?|migrate|alembic|seed(s|ers)?)[/.]/i.test(path);
}
