import type { Language } from "../../code/language.ts";
import { flow } from "./flow.ts";
import { completer } from "./fragments.ts";
import { library } from "./library.ts";
import { lowering } from "./lowering.ts";
import { style } from "./style.ts";

export const ruby: Language = {
  name: "ruby",
  title: "Ruby",
  grammars: { rb: "ruby", rake: "ruby", gemspec: "ruby", ru: "ruby", rakefile: "ruby", gemfile: "ruby" },
  lowering,
  completer,
  scoping: { variables: "function", implicitThis: true, implicitReturn: true, selfNames: [] },
  flow,
  library,
  style,
};
