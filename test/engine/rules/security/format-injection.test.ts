import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("format-injection", {
  faulty: [
    ["an argument", "a.c", "int main(int argc, char **argv) {\n»printf(argv[1]);\n}", { severity: "High" }],
    [
      "a line from a socket",
      "a.c",
      "void f(int fd) {\nchar line[64];\nrecv(fd, line, 63, 0);\n»syslog(LOG_INFO, line);\n}",
    ],
    [
      "a message",
      "a.cpp",
      "void f(const std::string& text) {\n»fprintf(stderr, text.c_str());\n}",
      { severity: "Medium" },
    ],
  ],
  safe: [
    ["a constant format", "a.c", 'int main(int argc, char **argv) {\nprintf("%s", argv[1]);\nprintf(_("Done"));\n}'],
    ["a wrapper", "a.c", "void f(const char *format, va_list list) {\nvfprintf(stderr, format, list);\n}"],
    [
      "a built width",
      "a.c",
      'int main(int argc, char **argv) {\nchar f[9];\nsnprintf(f, 9, "%%%ds", atoi(argv[1]));\nprintf(f, "a");\n}',
    ],
  ],
});
