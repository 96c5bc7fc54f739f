import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("equals-without-hash", {
  faulty: [
    ["equals", "A.java", "class A {\n»public boolean equals(Object o) { return same(o); }\n}"],
    ["Equals", "A.cs", "class A : IEquatable<A> {\n»public override bool Equals(object o) => Same(o);\n}"],
    ["eql?", "a.rb", "class A\n»  def eql?(other)\n    id == other.id\n  end\nend"],
  ],
  safe: [
    [
      "both",
      "A.java",
      "class A {\npublic boolean equals(Object o) { return same(o); }\npublic int hashCode() { return id; }\n}",
    ],
    ["an inherited hash", "A.java", "class A extends B {\npublic boolean equals(Object o) { return same(o); }\n}"],
  ],
});
