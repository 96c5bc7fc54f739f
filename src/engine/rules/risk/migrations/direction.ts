/** Telling a migration from its rollback. */

const DOWN_PATH =
  /(^|[/._-])(down|downgrade|rollbacks?|revert|undo)(\/|\.\w+$)|(^|\/)(U\d[\d._]*__|(rollback|undo)[_-])/i;
/** The comments with which goose, dbmate, sql-migrate, node-pg-migrate, Play and MyBatis divide a file. */
const SECTION =
  /^(?:--|#|\/\*)[\s#=/-]{0,40}(?:\+goose |\+migrate |migrate:|[!@])?(up|down|undo|rollback)s?(?: migration| notransaction| transaction:\w+)?[\s:=*/-]{0,80}$/i;
const DOWN_FUNCTION = /^_?(down(grade)?|reverse|backwards?|undo|revert|rollback)(?![a-z])|_(down|reverse|backwards?)$/;

export function isRollbackFile(path: string): boolean {
  return DOWN_PATH.test(path);
}

export function sectionOpenedBy(comment: string): "up" | "down" | null {
  const word = SECTION.exec(comment)?.[1];
  if (!word) return null;
  return word.toLowerCase() === "up" ? "up" : "down";
}

export function namesRollback(name: string): boolean {
  return DOWN_FUNCTION.test(name.charAt(0).toLowerCase() + name.slice(1));
}
