import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("dangling-pointer", {
  faulty: [
    ["an array", "a.c", "char *name(void) {\nchar b[16];\nfill(b);\n»return b;\n}"],
    ["an address", "a.c", "struct job *make(void) {\nstruct job j = {0};\n»return (struct job *)&j;\n}"],
    ["an element", "a.c", "char *tail(int at) {\nchar b[16];\n»return &b[at];\n}"],
    ["a parameter's address", "a.c", "int *box(int n) {\n»return &n;\n}"],
    ["a reference", "a.cpp", "const std::string& Job::name() {\nstd::string s = make();\n»return s;\n}"],
    ["a string's text", "a.cpp", "const char* name() {\nstd::string s = make();\n»return s.c_str();\n}"],
  ],
  safe: [
    ["a static array", "a.c", "char *name(void) {\nstatic char b[16];\nreturn b;\n}"],
    ["a global", "a.c", "char b[16];\nchar *name(void) {\nreturn b;\n}"],
    ["an array parameter", "a.c", "char *tail(char b[16]) {\nreturn &b[1];\n}"],
    ["through a pointer", "a.c", "char *tail(char *b) {\nchar *p = b;\nreturn &p[1];\n}"],
    ["a copy", "a.cpp", "std::string name() {\nchar b[16];\nreturn b;\n}"],
    ["a reference passed on", "a.cpp", "Out& put(Out& out) {\nauto& same = out;\nreturn same;\n}"],
    ["a view", "a.cpp", "const char* name(std::string_view s) {\nreturn s.data();\n}"],
    ["in a lambda", "a.cpp", "int *f(int *p) {\nint n;\nuse([&] { return &n; });\nreturn p;\n}"],
  ],
});
