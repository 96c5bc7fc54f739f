import { captured, type RoleSigns } from "../language.ts";

export const signs: RoleSigns = {
  test: [/^[ \t]*#!?\[((\w+::)?test|rstest|cfg\(test\))/m, /\bassert(_eq|_ne)?!/],
  serves:
    /\b(actix_web|axum|rocket|warp|hyper|tonic)::|#\[(get|post|put|patch|delete)\(|\b(Query|Form|Json|Path)<|\bHttpRequest\b/,
  // A plain `mod` or `use` says nothing, since `#[cfg(test)]` may stand above it.
  imports: (text) => captured(text, /(?:#\[path ?= ?|\binclude!\()"([^"\n]+)"/g).map((path) => `./${path}`),
};
