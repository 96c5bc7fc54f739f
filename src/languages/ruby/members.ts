import type { MemberTable } from "../../code/graph/modules/member-table.ts";
import { flat } from "./lineage.ts";

export const memberTable: MemberTable = {
  // What Object, Kernel, Module and ActiveSupport give to every object.
  universal: new RegExp(
    `^([^a-z].*|(${[
      "(to|instance|class|const|module|singleton|public|private|protected|define|remove|undef|attr|deep|enum|as|with|try|pretty)(_\\w+)?",
      "(is_a|kind_of|respond_to|nil|frozen|eql|equal|blank|present|in|duplicable|acts_like|html_safe|block_given|include)",
      "new|allocate|name|ancestors|superclass|subclasses|descendants|constants|included_modules|methods?|\\w+_defined",
      "send|object_id|hash|inspect|dup|clone|freeze|tap|then|itself|yield_self|extend|display|presence(_in)?|alias_method",
      "puts|print|printf|putc|p|pp|gets|require(_\\w+)?|load|autoload|loop|lambda|proc|format|sprintf|sleep|s?rand|open",
      "system|spawn|exec|fork|trap|warn|exit|abort|at_exit|select|test|catch|throw|binding|caller(_locations)?|eval",
      "silence_warnings|suppress|debugger|byebug|super|initialize|local_variables",
    ].join("|")})[?!]?)$`,
  ),
  isDuckTyped: true,
  unmarkedBases: { madeBy: ".new", ownPaths: /^app\// },
  keepsSidesApart: true,
  patchFiles: /initializers|patch|extensions?\b|(\b|_)ext\b|overrides/,
  // `lib/shop/faraday/response.rb` would declare `Shop::Faraday::Response` if that were the gem's own.
  isAbroad(path, namespace) {
    const [, ...inner] = /(?:^|\/)lib\/(.*)\//.exec(path)?.[1]?.split("/").map(flat) ?? [];
    return inner.includes(flat(namespace)) && !flat(path).includes(`lib/${flat(namespace)}/`);
  },
  libraryPaths: /^(Net|OpenSSL|Rack|Rails|Acti(ve|on)[A-Z]\w+)\./,
  plainStatements: /^(attr_(reader|accessor)|private_constant|freeze|new)$/,
  makesMembers: /\b(instance_(eval|exec)|define_(singleton_)?method|extend|singleton_class|const_missing)\b/,
  libraryTypes: [
    {
      name: /^(Standard|Runtime|Argument)Error$/,
      members: /^((full_|detailed_)?message|(set_)?backtrace\w*|cause|exception)$/,
    },
  ],
};
