import { captured, type RoleSigns } from "../language.ts";

export const signs: RoleSigns = {
  test: [
    /^import (static )?(org\.(junit|testng|mockito|assertj|hamcrest)|junit|org\.springframework\.(boot\.)?test)\./m,
    /^[ \t]*@(\w*Test|Before\w*|After\w*)\b/m,
    /\bassert[A-Z]\w*\(/,
  ],
  serves:
    /\bHttp(Servlet\w*|Exchange)\b|@((Rest)?Controller|(Get|Post|Put|Patch|Delete|Request)Mapping|Request(Param|Body|Header)|Path(Variable|Param)|(Query|Form)Param|(Kafka|Rabbit|Jms|Sqs)Listener)\b|\.(get(Parameter|Header|QueryString)|(query|path|form)Params?)\(/,
  imports: (text) => captured(text, /^import (?:static )?([\w.]+)/gm).map((name) => name.replaceAll(".", "/")),
};
