import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("not-in-subquery", {
  faulty: [
    ["a column that may be null", "a.sql", "SELECT id FROM staff\n»WHERE id NOT IN (SELECT s.boss_id FROM staff s);"],
  ],
  safe: [
    ["a filtered subquery", "a.sql", "SELECT 1 FROM a WHERE b NOT IN (SELECT c FROM d WHERE c IS NOT NULL);"],
    ["a key and a list", "a.sql", "SELECT 1 FROM a WHERE b NOT IN (SELECT id FROM d) AND c NOT IN (1, 2);"],
  ],
});
