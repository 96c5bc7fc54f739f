import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Node, Parameter, Type } from "../../code/syntax/nodes.ts";
import { at, between, typeAt } from "../parts.ts";
import { fieldsOf, perName } from "./types.ts";

function parametersOf(list: Concrete | undefined, l: Lowering): Parameter[] {
  return perName(list?.children ?? [], (node, name) => {
    const gathers = node.type === "variadic_parameter_declaration" ? "positional" : null;
    const type = l.type(node.get("type"));
    return build.parameter(between(name ?? node, node), l.name(name) ?? build.name(at(node.start), "_"), {
      type: gathers && type ? build.type(type, "[]", [type]) : type,
      gathers,
    });
  });
}

function genericsOf(node: Concrete, l: Lowering): Type[] {
  return perName(node.get("type_parameters")?.children ?? [], (generic, name) =>
    build.type(generic, l.text(name), l.types(generic.all("type"))),
  );
}

function bodyOf(node: Concrete, l: Lowering): Node | null {
  const body = node.get("body");
  if (!body) return null;
  const top = at(body.start);
  const result = node.get("result");
  const named = result?.type === "parameter_list" ? result.children.filter((part) => part.get("name")) : [];
  const results = perName(named, (declaration, name) => {
    const type = l.type(declaration.get("type"));
    const parts = { declares: true, type: type && typeAt(top, type), modifiers: ["result"] };
    return build.assign(top, build.name(top, l.text(name)), null, parts);
  });
  return build.block(body, [...results, ...l.many(body.children)]);
}

const func: Lower = (node, l) =>
  build.func(node, {
    id: l.name(node.get("name")),
    receiver: parametersOf(node.get("receiver"), l)[0] ?? null,
    parameters: parametersOf(node.get("parameters"), l),
    returns: l.type(node.get("result")),
    generics: genericsOf(node, l),
    body: bodyOf(node, l),
  });

const typeSpec: Lower = (node, l) => {
  const shape = node.get("type");
  const head = {
    id: l.name(node.get("name")),
    generics: genericsOf(node, l),
    modifiers: node.type === "type_alias" ? ["same"] : [],
  };
  if (shape?.type === "interface_type") {
    const members = l.many(shape.ofType("method_elem"));
    return build.classOf(node, "interface", { ...head, bases: l.types(shape.ofType("type_elem")), members });
  }
  if (shape?.type !== "struct_type") return build.classOf(node, "alias", { ...head, bases: l.types(node.all("type")) });
  const fields = fieldsOf(shape);
  const embedded = fields.filter((field) => !field.get("name")).flatMap((field) => field.all("type"));
  const members = fields.flatMap((field) => variables(field, [], l));
  return build.classOf(node, "struct", { ...head, bases: l.types(embedded), members });
};

function variables(spec: Concrete, modifiers: string[], l: Lowering, implied: Type | null = null): Node[] {
  const names = spec.all("name");
  const values = spec.get("value")?.children ?? [];
  const declare = (target: Node, value: Concrete | undefined): Node =>
    build.assign(spec, target, l.maybe(value), {
      declares: true,
      type: l.type(spec.get("type")) ?? (implied && typeAt(at(spec.end), implied)),
      modifiers: [...modifiers],
    });
  const last = names.at(-1);
  if (last && names.length > 1 && values.length === 1) {
    return [declare(build.collection({ start: spec.start, end: last.end }, l.many(names)), values[0])];
  }
  return names.map((name, position) => declare(as.name(name, l), values[position]));
}

/** A constant with no value repeats the one before it, type included. */
const constants: Lower = (node, l) => {
  let type: Type | null = null;
  return node.children.flatMap((spec) => {
    if (spec.type !== "const_spec") return l.many([spec]);
    if (spec.get("value")) type = l.type(spec.get("type"));
    return variables(spec, ["const"], l, type);
  });
};

function likelyPackageName(path: string): string {
  const last = path.replace(/[/.]v\d+$/, "").replace(/^.*\//, "");
  return last.replace(/^go-|[-.]go$/g, "");
}

const importSpec: Lower = (node, l) => {
  const module = l.text(node.get("path")).slice(1, -1);
  const alias = l.text(node.get("name"));
  if (alias === "." || alias === "_") return build.importOf(node, module, { wildcard: alias === "." });
  const names = [{ name: "*", alias: alias || likelyPackageName(module) }];
  return build.importOf(node, module, { names, modifiers: alias ? [] : ["implicit"] });
};

export const declarations: Record<string, Lower> = {
  package_clause: (node, l) => build.namespace(node, l.text(node.children[0]), null),
  ...each("import_declaration import_spec_list var_declaration var_spec_list type_declaration", as.children),
  import_spec: importSpec,
  var_spec: (node, l) => variables(node, [], l),
  const_declaration: constants,
  ...each("type_spec type_alias", typeSpec),
  ...each("function_declaration method_declaration method_elem func_literal", func),
};
