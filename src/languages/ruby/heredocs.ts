import { Concrete } from "../../code/syntax/concrete.ts";
import type { Lowering } from "../../code/syntax/lowering.ts";

function terminatorOf(mark: Concrete, l: Lowering): string {
  return l.text(mark).replace(/^<<[-~]?|["'`]/g, "");
}

/** When no line break follows the terminator, the grammar reads it as text. */
function dropTerminator(body: Concrete, terminator: string, l: Lowering): void {
  const last = body.ofType("heredoc_content").at(-1);
  if (last?.end !== body.end || l.text(last).split("\n").at(-1)?.trim() !== terminator) return;
  const shorter = new Concrete(last.type, null, last.start, last.start + l.text(last).lastIndexOf("\n") + 1);
  body.children = body.children.map((child) => (child === last ? shorter : child));
}

/**
 * The grammar leaves a heredoc's body wherever its line happens to end, even among another call's arguments. This
 * moves each body under its opening mark. A body whose mark is out of view stays where it is.
 */
export function adoptHeredocs(root: Concrete, l: Lowering): void {
  const waiting: Concrete[] = [];
  const adopt = (body: Concrete): boolean => {
    const name = l.text(body.ofType("heredoc_end")[0]).trim();
    const named = waiting.findIndex((mark) => terminatorOf(mark, l) === name);
    const [mark] = waiting.splice(Math.max(named, 0), 1);
    if (!mark) return false;
    if (name === "") dropTerminator(body, terminatorOf(mark, l), l);
    mark.children = [body];
    return true;
  };
  const visit = (node: Concrete): void => {
    if (node.type === "heredoc_beginning") {
      if (node.children.length === 0) waiting.push(node);
      return;
    }
    const moved = new Set<Concrete>();
    for (const child of node.children) {
      if (child.type === "heredoc_body" && adopt(child)) moved.add(child);
      visit(child);
    }
    if (moved.size > 0) node.children = node.children.filter((child) => !moved.has(child));
  };
  if (l.text(root).includes("<<")) visit(root);
}
