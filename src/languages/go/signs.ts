import { captured, type RoleSigns } from "../language.ts";

export const signs: RoleSigns = {
  test: [
    /"(testing|net\/http\/httptest|github\.com\/(stretchr\/testify|onsi)\/[\w/]+)"/,
    /\*testing\.[TBF]\b|\btesting\.TB\b/,
  ],
  serves:
    /\bhttp\.(ResponseWriter|ListenAndServe|HandleFunc)|\b(gin|echo|fiber)\.(Context|Ctx)\b|\.(URL\.(Query|Path)|(Post)?FormValue|PathValue|Header\.Get)\b|\b(c|ctx)\.(Query\w*|Params?|PostForm)\(|\b(mux\.Vars|chi\.URLParam|lambda\.Start)\(/,
  imports: (text) => captured(text, /^(?:import |\t)(?:[\w.]+ )?"([\w./-]+)"\r?$/gm),
};
