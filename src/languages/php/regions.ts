/** The PHP of Blade templates, and the uses of PHP's names in Twig. */
import { blank, closerOf, type RegionReader, RegionWriter } from "../../code/syntax/regions.ts";
import { usesInTags } from "../curly-tags.ts";

const UNREAD = /\{\{--[\s\S]*?(--\}\}|$)|@verbatim\b[\s\S]*?(@endverbatim|$)|@\{\{|@@/g;
const BLADE =
  /\{\{\{?([\s\S]{1,4000}?)\}?\}\}|\{!!([\s\S]{1,4000}?)!!\}|(?:@php(?!\s*\()|<\?php)([\s\S]*?)(?:@endphp|\?>|$)|<\?=([\s\S]*?)(?:\?>|$)|(?<![\w.])@(\w+)[ \t]*\(|(?<=\s):[\w.-]+="([^"]{1,2000})"/g;
/** These belong to a style sheet. */
const AT_RULE = /^(media|supports|container|import|layer|scope)$/;

function directive(name: string, inner: string): string {
  if (/^for(each|else)$/.test(name)) return `foreach (${inner}) {}`;
  if (name === "for") return `for (${inner}) {}`;
  return name === "php" ? `${inner};` : `$_(${inner});`;
}

/** Conditions and loops are written flat, since PHP's variables belong to the whole file anyway. */
export const readBlade: RegionReader = (template, isWhole) => {
  const writer = new RegionWriter(template);
  const text = template.replace(UNREAD, blank);
  if (isWhole) writer.markup(0, "<?php");
  const tags = new RegExp(BLADE);
  for (let tag = tags.exec(text); tag; tag = tags.exec(text)) {
    const { 1: escaped, 2: raw, 3: block, 4: short, 5: name, 6: bound, index } = tag;
    if (name !== undefined) {
      const close = closerOf(text, tags.lastIndex - 1);
      if (close < text.length && !AT_RULE.test(name))
        writer.markup(index, directive(name, text.slice(tags.lastIndex, close)));
      tags.lastIndex = close;
    } else if (block !== undefined) writer.markup(index, `${block};`);
    else if ((raw ?? short) !== undefined) writer.markup(index, `echo ${raw ?? short};`);
    // Alpine and Vue bind attributes in the same way, so only a component's are PHP.
    else if (bound === undefined || /<(x-|livewire:)[^<]*$/.test(text.slice(Math.max(0, index - 1000), index)))
      writer.markup(index, `$_(${(escaped ?? bound ?? "").replace(/;\s*$/, "")});`);
  }
  return writer.finish();
};

/** `order.total` calls `total`, `getTotal`, `isTotal` or `hasTotal`. Functions and filters are registered by strings. */
export const readTwig: RegionReader = (text, isWhole) => {
  const writer = new RegionWriter(text);
  if (isWhole) writer.markup(0, "<?php");
  for (const { at, path, isRaw } of usesInTags(text)) {
    for (const [place, name] of [...path.entries()].slice(1)) {
      const capital = name.charAt(0).toUpperCase() + name.slice(1);
      const object = `$${path.slice(0, place).join("->")}`;
      const methods = [name, `get${capital}`, `is${capital}`, `has${capital}`];
      writer.markup(at, methods.map((method) => `${object}->${method}(...$_);`).join(" "));
    }
    if (isRaw && path[0] === "app" && path[1] === "request") writer.markup(at, `echo $${path.join("->")};`);
  }
  return writer.finish();
};
