import { ruleCases } from "../../../support/rule-cases.ts";

const component = (body) => [
  "src/a.tsx",
  `export function List({ items, filter }) {\nconst [page, setPage] = useState(1);\n${body}\n}`,
];

ruleCases("stale-hook", {
  faulty: [
    [
      "what a form hands out, as a nit",
      ...component("const { fields } = useTextForm();\n»return useCallback(() => save(fields.name.id), []);"),
      { severity: "Low" },
    ],

    [
      "a deferred value",
      ...component("const wanted = useDeferredValue(filter);\n»return useMemo(() => find(items, wanted), [items]);"),
      { severity: "Medium" },
    ],
    [
      "a preference, as a nit",
      ...component("const { locale } = useSettings();\n»return useMemo(() => sort(items, locale), [items]);"),
      { severity: "Low" },
    ],

    [
      "a prop",
      ...component("»return useMemo(() => pick(items, filter.tags), [items]);"),
      { replacement: { text: "return useMemo(() => pick(items, filter.tags), [items, filter.tags]);" } },
    ],
    ["state", ...component("»return useCallback(() => setPage(page + 1), []);")],
  ],
  safe: [
    [
      "a key that is made from the value",
      ...component("const itemsKey = items.join();\nreturn useMemo(() => draw(items), [itemsKey]);"),
    ],

    [
      "a handler that is handed on",
      ...component("const { remove } = useRemoval();\nreturn useMemo(() => columns({ onDelete: remove }), []);"),
    ],

    [
      "an object that is listed by its version",
      ...component("return useMemo(() => pick(filter.tags), [filter.updatedAt]);"),
    ],

    ["a setter", ...component("return useCallback(() => setPage(2), []);")],
    [
      "a value made from what is listed",
      ...component("const first = items[0];\nreturn useMemo(() => show(first), [items]);"),
    ],
    ["an effect that runs once", ...component("useEffect(() => load(page), []);")],
    ["a stated choice", ...component("// Only once, on purpose.\nreturn useMemo(() => pick(items), []);")],
  ],
});
