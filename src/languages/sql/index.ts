import type { Language } from "../language.ts";

/** It stops at the text tier: no one grammar reads its dialects, so its rules use the tokeniser in this folder. */
export const sql: Language = {
  name: "sql",
  title: "SQL",
  traits: {
    isDatabaseScript: true,
    layers: {
      staging: "staging",
      stg: "staging",
      intermediate: "intermediate",
      int: "intermediate",
      mart: "mart",
      marts: "mart",
      fct: "mart",
      dim: "mart",
      ml: "ML",
    },
  },
  text: {
    companions: {
      runners: [
        {
          sign: /\+goose Up/i,
          optOut: /\+goose NO TRANSACTION/i,
          advice: "Start the file with `-- +goose NO TRANSACTION`.",
        },
        { sign: /migrate:up/, optOut: /transaction:false/, advice: "Write `-- migrate:up transaction:false`." },
        { sign: /\+migrate Up/, optOut: /notransaction/, advice: "Write `-- +migrate Up notransaction`." },
      ],
    },
    extensions: ["sql", "ddl"],
    highlighter: "sql",
    paths: { migration: /(^|\/)V\d[\d._]*__[^/]*\.sql$/i },
  },
};
