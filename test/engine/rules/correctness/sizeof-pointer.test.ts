import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("sizeof-pointer", {
  faulty: [
    ["a pointer that is cleared", "a.c", "void f(struct job *p) {\n»memset(p, 0, sizeof(p));\n}"],
    ["an array parameter", "a.c", "int f(int ids[8]) {\n»return sizeof ids / sizeof ids[0];\n}"],
    ["an allocation", "a.cpp", "Job *f() {\n»Job *p = (Job *)malloc(sizeof(p));\nreturn p;\n}"],
  ],
  safe: [
    ["an array", "a.c", "void f(void) {\nchar a[8];\nmemset(a, 0, sizeof a);\n}"],
    ["what it points to", "a.c", "void f(struct job *p) {\nmemset(p, 0, sizeof *p);\n}"],
    ["the pointer's own bytes", "a.c", "void f(void *p, char *to) {\nmemcpy(to, &p, sizeof p);\n}"],
  ],
});
