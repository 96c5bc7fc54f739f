import { ruleCases } from "../../../support/rule-cases.ts";
import { java, py } from "../in-function.ts";

ruleCases("identity-comparison", {
  faulty: [
    ["a pointer to characters", "a.c", 'int f(const char *role) {\n»return role == "admin";\n}'],
    ["an argument", "a.cpp", 'int main(int argc, char **argv) {\n»return argv[1] != "-v";\n}'],
    ["a literal", ...java('»return role() != "admin";'), { replacement: { text: 'return !"admin".equals(role());' } }],
    ["a declared string", ...java("»return name == other();", "String name;")],
    ["is", ...py('»return given is not "admin"'), { replacement: { text: '    return given != "admin"' } }],
  ],
  safe: [
    ["a C++ string", "a.cpp", 'bool f(const std::string &role) {\nreturn role == "admin";\n}'],
    ["a character", "a.c", "int f(const char *role) {\nreturn role[0] == 'a';\n}"],
    ["null and characters", ...java("return name == null || name.charAt(0) == 'a';", "String name;")],
    ["a short cut", ...java("return name == other || name.equals(other);", "String name;")],
    ["None and ==", ...py('return given is None or given == "admin"')],
  ],
});
