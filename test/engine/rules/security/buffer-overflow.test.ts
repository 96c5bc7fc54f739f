import { ruleCases } from "../../../support/rule-cases.ts";

const main = (body) => `#define SIZE 64\nint main(int argc, char **argv) {\n  char buf[SIZE];\n${body}\n}\n`;

ruleCases("buffer-overflow", {
  faulty: [
    ["an index of the size", "a.c", main("»buf[SIZE] = 0;")],
    ["a loop that includes the size", "a.c", main("for (int i = 0; i <= 64; i++)\n»buf[i] = 0;")],
    ["gets", "a.c", main("»gets(buf);")],
    ["a word of any length", "a.c", main('»scanf("%d %s", &n, buf);')],
    ["a copy of an argument", "a.c", main("»strcpy(buf, argv[1]);"), { severity: "High" }],
    [
      "a formatted variable",
      "a.cpp",
      main('const char *home = std::getenv("HOME");\n»std::sprintf(buf, "%s/.rc", home);'),
    ],
    [
      "a larger buffer from a socket",
      "a.c",
      main("char line[512];\nrecv(fd, line, sizeof line - 1, 0);\n»strcat(buf, line);"),
    ],
    ["a limit that is the input's own length", "a.c", main("»memcpy(buf, argv[1], strlen(argv[1]));")],
    [
      "as much as was read",
      "a.c",
      main("char in[512];\nint n = read(fd, in, sizeof in);\nif (n < 0) return 1;\n»memcpy(buf, in, n);"),
    ],
    ["a size beyond the buffer", "a.c", main("»read(fd, buf, 128);")],
    [
      "a field",
      "a.c",
      "struct user { char name[8]; };\nvoid f(struct user *u, const char *name) {\n»strcpy(u->name, name);\n}",
      { severity: "Medium" },
    ],
  ],
  safe: [
    ["the last element", "a.c", main("buf[SIZE - 1] = buf[63];\nfor (int i = 0; i < SIZE; i++) buf[i] = 0;")],
    ["the address of the end", "a.c", main("char *end = &buf[SIZE];")],
    [
      "a loop that leaves in time",
      "a.c",
      main("for (int i = 0; i <= SIZE; i++) { if (i == SIZE) break; buf[i] = 0; }"),
    ],
    [
      "a tested count",
      "a.c",
      main("char in[512];\nint n = read(fd, in, sizeof in);\nif (n > SIZE) return 1;\nmemcpy(buf, in, n);"),
    ],
    ["a width", "a.c", main('scanf("%63s", buf);')],
    ["a precision and a number", "a.c", main('sprintf(buf, "%.10s %d %.*s", argv[1], atoi(argv[2]), 3, argv[3]);')],
    ["a checked length", "a.c", main("if (strlen(argv[1]) >= sizeof buf) return 1;\nstrcpy(buf, argv[1]);")],
    ["a smaller buffer", "a.c", main("char line[32];\nfgets(line, sizeof line, stdin);\nstrcpy(buf, line);")],
    ["a constant", "a.c", main('strcpy(buf, argc > 1 ? "a" : "b");')],
    ["memory made to fit", "a.c", main("char *copy = malloc(strlen(argv[1]) + 1);\nstrcpy(copy, argv[1]);")],
    ["an array of wider elements", "a.c", main("int counts[4];\nmemset(counts, 0, 16);")],
  ],
});
