import { ruleCases } from "../../../support/rule-cases.ts";
import { cs, go, java, php, py, rb, rs, ts } from "../in-function.ts";

ruleCases("self-comparison", {
  faulty: [
    ["a member", ...ts("»return input.ownerId !== input.ownerId;")],
    ["a comparator", ...ts("»return input.sort((a, b) => a.rank - a.rank);")],
    ["a hidden name", ...py("»return [u for u in given if tenant == tenant]")],
    ["a digest", ...py("»return hmac.compare_digest(given, given)")],
    ["an index", ...go("»if s.all[i].At < s.all[i].At {\n}\nreturn nil")],
    ["a getter", ...java("»return other.getId().equals(other.getId());")],
    ["a field", ...rs("»if given.major == given.major {}")],
    ["a property", ...cs("»return _a.Total >= _a.Total;")],
    ["a signature", ...php("»return hash_equals($given, $given);")],
    ["an attribute", ...rb("»given.currency == given.currency")],
  ],
  safe: [
    ["NaN", ...ts("return input !== input;")],
    ["NaN", ...py("return [v for v in given if v == v]")],
    ["NaN", "a.go", "package a\nfunc f(delta float64) bool { return delta != delta }"],
    ["two draws", ...java("return it.next() == it.next();")],
    ["a field and a parameter", "a.java", "class A { int id; boolean is(int id) { return this.id == id; } }"],
    ["a test of reflexivity", "src/a.test.ts", "expect(a.equals(a)).toBe(true);"],
  ],
});
