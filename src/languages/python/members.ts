import type { FieldClasses, MemberTable } from "../../code/graph/modules/member-table.ts";

const fieldClasses: FieldClasses = {
  emptyBases: /^(object|Generic|ABC)$/,
  recordBases: /^NamedTuple$/,
  recordMark: /^\s*@(dataclasses\.)?dataclass\b/m,
  shapeBases: /^BaseModel$/,
  tableBases: /^(Model\??|Base\?|DeclarativeBase|declarative_base)$/,
  column: /= (\w+\.)?(Column|mapped_column|[A-Z]\w+Field|ForeignKey)\(/,
  takesOthers:
    /\bextra\b|alias|(root|model)_validator|\b(pre|init)=|__new__|__init_subclass__|metaclass=|\bsetattr\(|\bmodel_config = (?!ConfigDict\(|\{)/,
  required:
    /^ {4}([a-z]\w*): (?!.*\b(ClassVar|Optional|Any|None|Annotated|KW_ONLY)\b)[\w.]+(\[[\w.,| [\]"]*\])?[ \t]*(#.*)?$/gm,
  docText: /"""[\s\S]*?"""|'''[\s\S]*?'''/g,
  givenColumns: /^(id|pk|\w+_ptr(_id)?|_\w+)$/,
  addsColumn: /(related_(query_)?name ?=|backref ?[=(]|add_to_class\(|setattr\(.*,)\s*/,
  lendsColumns: {
    words: ["declarative_base", "model_class"],
    sign: /declarative_base\([^)]*cls=|SQLAlchemy\([^)]*model_class=/,
  },
  columnMethods: /^(in_|not_in|notin_|is_|is_not|isnot|i?like|desc|asc|between|contains|is_null)$/,
  queries: {
    manager: "objects",
    methods: /^(filter|exclude|get|create|get_or_create|update_or_create)$/,
    options: /^(create_)?defaults$/,
  },
};

export const memberTable: MemberTable = {
  fieldClasses,
  universal: /^(__\w+__|_[A-Za-z]\w*__\w+|mro|register|_version)$/,
  isDuckTyped: true,
  abstractBase: "ABC",
  selflessBase: "Interface",
  makesMembers:
    /\bsetattr\(\s*(self|cls)\b(\s*,\s*(f?["']|\w+ *[+%])|.*\b(getattr|lambda|partial\w*|\w*(wrap|func|method)\w*)\b)|__(getattribute|get|new|init_subclass)__|__class__ *=[^=]|\bmetaclass\s*=(?!\s*(abc\.)?ABCMeta)|\bupdate_wrapper\(|(?<![\w.])exec\(|__dict__\.update\(\w+\.__dict__|__dict__ *=[^=]/,
  makesFields:
    /\bsetattr\(\s*(self|cls)\b|__(dict|slots|setattr|class)__(?!\.__name__)|\bvars\(self|\bextra\s*=|\blocals\(/,
  callsFields: true,
  makesExports: /(?<![\w.])((globals|locals|vars)\(\)|exec\()|\bsys\.modules\b|__path__/,
  libraryTypes: [
    { name: /^(Enum|Flag)$/, members: /^(name|value|_\w+_)$/, library: "enum" },
    { name: /^(IntEnum|IntFlag|StrEnum|str|int)$/, members: /^[a-z_]/ },
    { name: /^(Text|Integer)Choices$/, members: /^[a-z_]/, library: "django" },
    { name: /^(Exception|(Value|Runtime|Type|Key|Lookup)Error)$/, members: /^(args|with_traceback|add_note)$/ },
    {
      name: /^dict$/,
      members: /^(clear|copy|fromkeys|get|items|keys|pop(item)?|setdefault|update|values|has_key|(iter|view)\w+)$/,
      onlyMethods: true,
    },
    { name: /^NamedTuple$/, members: /^(_\w+|count|index)$/ },
    {
      name: /^Base(Model|Settings)$/,
      members:
        /^(_\w+|(model|parse|schema|settings)(_\w+)?|from_orm|update_forward_refs|dict|json|copy|construct|validate|Config)$/,
      library: "pydantic",
    },
    {
      name: /^Model$/,
      members:
        /^(_\w+|a?(save|delete|refresh_from_db)|save_base|(full_)?clean(_fields)?|validate_(unique|constraints)|check|from_db|serializable_value|prepare_database_save|\w+_error_message|get_(\w+_(display|order)|(next|previous)_\w+|deferred_fields|constraints)|set_\w+_order|\w+_set)$/,
      onlyMethods: true,
      library: "django",
    },
    {
      name: /^Thread$/,
      members: /^(_\w+|start|run|join|name|ident|native_id|daemon|is_?[aA]live|[gs]etName|(is|set)Daemon)$/,
      library: "threading",
    },
  ],
};
