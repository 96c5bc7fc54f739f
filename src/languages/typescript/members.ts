import type { MemberTable } from "../../code/graph/modules/member-table.ts";

export const memberTable: MemberTable = {
  // Plug-ins hang names that start with `$` on the objects of a framework.
  universal:
    /^(toString|toLocaleString|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|constructor|prototype|(__|\$)\w+|name|length|call|apply|bind|default|then|catch|finally)$/,
  isDuckTyped: true,
  keepsSidesApart: true,
  lendsMethods: true,
  readsAbsentFields: true,
  makesMembers:
    /\bthis\[[^\n]*\]\s*=[^=]|(assign\w*|(add|mix|install|attach|decorate|augment|use)\w*|extend|merge|defaults|definePropert\w+|setPrototypeOf|\.call|\.apply)\(\s*this\b(?!\.)|\bnew Proxy\(|@this\b|\[\w+: (string|number)\]/,
  makesExports:
    /\bexports\[|\bexports\.default\s*=\s*\{[^;]*?\.{3}|\(\s*(module\.)?exports\s*[,)]|__export|\bexport\s*=|\bdeclare\s+(module|global)\b|^[ \t]+module\.exports\s*=|^[ \t]*\[[^\]\n]+\]\s*[:(]/m,
  libraryTypes: [
    {
      name: /^Controller$/,
      members: /^(dispatch|initialize|(dis)?connect)$/,
      onlyMethods: true,
      library: "@hotwired/stimulus",
    },
    { name: /^(Type|Range)?Error$/, members: /^(message|stack\w*|cause|\w+StackTrace)$/ },
    { name: /^EventEmitter$/, members: /^(_\w+|on|once|off|emit|eventNames|\w*[lL]istener\w*)$/, library: "events" },
    {
      name: /^(Pure)?Component$/,
      members: /^(props|state|context|refs|setState|forceUpdate|render|updater)$/,
      library: "react",
    },
  ],
};
