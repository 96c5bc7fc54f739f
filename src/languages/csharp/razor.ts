/** The C# of a Razor view or component, as the class that it is compiled to. */
import { blank, closerOf, type RegionReader, RegionWriter, withoutScripts } from "../../code/syntax/regions.ts";

const USING = /^[ \t]*@using[ \t]+((?:static )?[\w.]+);?[ \t]*$/gm;
const FIELD = /^[ \t]*@(?:model[ \t]+(.+?)|inject[ \t]+(.+?)[ \t]+(\w+));?[ \t]*$/gm;
const DIRECTIVE =
  /^[ \t]*@(using [\w. =]+;?$|model|inject|page|layout|inherits|implements|namespace|attribute|typeparam|rendermode|(add|remove)TagHelper|section)\b.*/gm;
const START =
  /(?<![\w@])@(?:(code|functions)\s*\{|(if|foreach|for|while|switch|using|lock)\s*\(|((?:on|bind)[\w:-]*)="(?!@)([^"]{1,1000})"|(?:await\s+)?[A-Za-z_(])|\belse if\s*\(|\sasp(?:-validation)?-for="([\w.]+)"|^[ \t]*(?:var|[A-Z][\w.<>?]*) \w+ = [^<@\n]*;$|^[ \t]*(?:await )?[A-Za-z][\w.]*(?:\[.*\])?(?:\(| = )[^<@\n]*;$/gm;
const NEXT_PART = /(?:[?!]?\.)?[A-Za-z_]\w*/y;

/** The end of `@a.b(c)[d]`, whose `@` is just before `from`. */
function endOfExpression(text: string, from: number): number {
  if (text[from] === "(") return closerOf(text, from) + 1;
  for (let at = from + (text.startsWith("await ", from) ? 6 : 0); ; ) {
    NEXT_PART.lastIndex = at;
    if (text[at] === "(" || text[at] === "[") at = closerOf(text, at) + 1;
    else if (NEXT_PART.test(text) && !/[)\]]\w/.test(text.slice(at - 1, at + 1))) at = NEXT_PART.lastIndex;
    else return at;
  }
}

/** Blocks are written flat, so a loop's variable is declared as an element of what it goes through. */
function header(keyword: string, inner: string): string {
  const [, variable, items] = /^([\s\S]*?)\sin\s([\s\S]*)$/.exec(inner) ?? [];
  if (keyword === "foreach")
    return /[(]/.test(variable ?? "(") ? `_ = (${items ?? inner});` : `${variable} = (${items})[0];`;
  return keyword === "for" || keyword === "using" ? `${keyword} (${inner}) {}` : `_ = (${inner});`;
}

export const readRazor: RegionReader = (template) => {
  const writer = new RegionWriter(template);
  const whole = template.replace(/@\*[\s\S]*?(\*@|$)|@@/g, blank);
  for (const { 1: namespace, index } of whole.matchAll(USING)) writer.markup(index, `using ${namespace};`);
  writer.markup(0, "class _View {");
  for (const { 1: model, 2: type, 3: name = "Model", index } of whole.matchAll(FIELD))
    writer.markup(index, `${model ?? type} ${name};`);
  writer.markup(0, "async void _() {");
  const text = whole
    .replace(DIRECTIVE, blank)
    .replace(/@(media|keyframes|font-face|import|supports)\b|@[\w:-]+(?<!@(on|bind)[\w:-]*)="/g, blank);
  const outsideScripts = withoutScripts(text);
  const starts = new RegExp(START);
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const { 0: all, 1: members, 2: keyword, 3: event, 4: handler = "", 5: property, index } = start;
    const isInScript = outsideScripts[starts.lastIndex - 1] === " ";
    if (members) {
      const close = closerOf(text, starts.lastIndex - 1);
      writer.markup(starts.lastIndex, `} ${text.slice(starts.lastIndex, close)} async void _() {`);
      starts.lastIndex = close;
    } else if (keyword || (all.startsWith("else") && !isInScript)) {
      const close = closerOf(text, starts.lastIndex - 1);
      if (close < text.length)
        writer.markup(starts.lastIndex, header(keyword ?? "if", text.slice(starts.lastIndex, close)));
      starts.lastIndex = close;
    } else if (event)
      writer.markup(index, /^[\w.]+$/.test(handler) || handler.includes("=>") ? `_ = (${handler});` : "");
    else if (property) writer.markup(index + 1, `_ = Model.${property};`);
    else if (all.startsWith("@")) {
      const end = endOfExpression(text, index + 1);
      const expression = text.slice(index + 1, end);
      if (end <= text.length && !/^(try|do|else)$/.test(expression)) writer.markup(index, `_ = ${expression};`);
      starts.lastIndex = Math.max(starts.lastIndex, end);
    } else if (!isInScript) writer.markup(index, all);
  }
  writer.markup(template.trimEnd().length, "} }");
  return writer.finish();
};
