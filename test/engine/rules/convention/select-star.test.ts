import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("select-star", {
  faulty: [
    ["a view", "db/v.sql", "CREATE VIEW v AS\n»SELECT o.*, c.name FROM orders o JOIN c ON true;", { severity: "Low" }],
    ["an insert", "jobs/a.sql", "INSERT INTO archive\n»SELECT * FROM orders WHERE old;"],
    ["a model", "models/a.sql", "{{ config(materialized='table') }}\n»select * from {{ ref('orders') }}"],
  ],
  safe: [
    [
      "import and final CTEs",
      "models/a.sql",
      "with o as (select * from {{ ref('o') }}),\nfinal as (select id from o)\nselect * from final",
    ],
    [
      "EXISTS, a count and a product",
      "db/v.sql",
      "CREATE VIEW v AS SELECT count(*), a * b FROM o WHERE EXISTS (SELECT * FROM p);",
    ],
    ["a one-off query", "queries/a.sql", "SELECT * FROM orders;"],
  ],
});
