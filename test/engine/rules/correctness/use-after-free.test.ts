import { ruleCases } from "../../../support/rule-cases.ts";

const f = (body) => `int f(struct job *p, int bad) {\n${body}\n}\n`;

ruleCases("use-after-free", {
  faulty: [
    ["a read", "a.c", f("free(p);\n»return p->id;")],
    [
      "a second release",
      "a.c",
      f('free(p->name);\nputs("a");\n»free(p->name);'),
      { title: "`p->name` is released twice" },
    ],
    ["a branch that goes on", "a.c", f('if (bad) {\nfree(p);\nperror("a");\n}\n»free(p);')],
    ["the next of a freed node", "a.c", f("»for (; p; p = p->next)\nfree(p);")],
    ["a deleted object", "a.cpp", f("delete p;\n»p->run();")],
  ],
  safe: [
    ["a new value", "a.c", f("free(p);\np = malloc(sizeof *p);\nreturn p->id;")],
    ["a branch that leaves", "a.c", f("if (bad) {\nfree(p);\nreturn 1;\n}\nreturn p->id;")],
    ["a branch that may not return", "a.c", f("if (bad) {\nfree(p);\nfatal();\n}\nreturn p->id;")],
    ["a field that a call sets", "a.c", f("free(p->name);\nreset(p);\nputs(p->name);")],
    ["a pointer that is filled", "a.c", f("free(p);\nmake(&p);\nreturn p->id;")],
    ["a macro that loops", "a.c", f("free(p);\n  TAILQ_FOREACH(p, &jobs, entry) {\nrun(p);\n}")],
    ["alternatives", "a.c", f("#ifdef A\nfree(p);\n#else\nrelease(p);\n#endif")],
    ["the other branch", "a.c", f("if (bad) free(p);\nelse keep(p);")],
  ],
});
