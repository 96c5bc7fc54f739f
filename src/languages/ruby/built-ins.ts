import type { BuiltIns } from "../../code/syntax/built-ins.ts";

export const builtIns: BuiltIns = {
  members: `length include? empty? present? blank? select reject each_with_index flatten compact downcase upcase strip
    start_with? end_with? respond_to? update destroy where find_by exists? errors`,
  foreign: {
    "includes?": "include?",
    "contains?": "include?",
    "responds_to?": "respond_to?",
    "startswith?": "start_with?",
    "endswith?": "end_with?",
    "is_nil?": "nil?",
    "is_empty?": "empty?",
    start_with: "start_with?",
    end_with: "end_with?",
    is_a: "is_a?",
    kind_of: "kind_of?",
    has_key: "key?",
  },
  marksNames: true,
  pure: /^([lr]?strip|downcase|upcase|capitalize|squish)$/,
  template: { opens: /^'/, hole: /(?<!\\)#\{([a-z_]\w*)[\w.]*\}/, fix: "Put the text in double quotes." },
  redefines: true,
};
