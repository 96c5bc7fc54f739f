import type { MemberTable } from "../../code/graph/modules/member-table.ts";

export const memberTable: MemberTable = {
  universal: /^(__\w+__|_\w+__\w+|mro|register|_version)$/,
  isDuckTyped: true,
  abstractBase: "ABC",
  selflessBase: "Interface",
  makesMembers:
    /\bsetattr\(\s*(self|cls)\b|__(dict|slots|getattribute|setattr|get|new|init_subclass|class)__(?!\.__name__)|\bvars\(self|\bmetaclass\s*=(?!\s*(abc\.)?ABCMeta)|\bextra\s*=|\bupdate_wrapper\(|\b(locals|exec)\(/,
  makesExports: /\b(globals|locals|vars|exec)\(|\bsys\.modules\b|__path__/,
  libraryTypes: [
    { name: /^(Enum|Flag)$/, members: /^(name|value|_\w+_)$/, library: "enum" },
    { name: /^(IntEnum|IntFlag|StrEnum|str|int)$/, members: /^[a-z_]/ },
    { name: /^(Text|Integer)Choices$/, members: /^[a-z_]/, library: "django" },
    { name: /^(Exception|(Value|Runtime|Type|Key|Lookup)Error)$/, members: /^(args|with_traceback|add_note)$/ },
    { name: /^NamedTuple$/, members: /^(_\w+|count|index)$/ },
    {
      name: /^Base(Model|Settings)$/,
      members: /^(_\w+|(model|parse|schema|settings|from|update)(_\w+)?|dict|json|copy|construct|validate|Config)$/,
      library: "pydantic",
    },
    {
      name: /^Thread$/,
      members: /^(_\w+|start|run|join|name|ident|native_id|daemon|is_?[aA]live|[gs]etName|(is|set)Daemon)$/,
      library: "threading",
    },
  ],
};
