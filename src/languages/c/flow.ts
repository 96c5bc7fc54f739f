import type { FlowTable, Sink } from "../../code/flow/table.ts";
import type { Call } from "../../code/syntax/nodes.ts";
import { simpleName, stringValue } from "../../code/syntax/shapes.ts";
import { commonSwitches } from "../switches.ts";

/** These functions, bare or after `std::` or `::`. */
function standard(names: string): RegExp {
  return new RegExp(String.raw`^(?:std\.|::\.)?(?:${names.replaceAll(" ", "|")})$`);
}

const sink = (names: string, argument: number | string): Sink => ({ pattern: standard(names), argument: [argument] });

/** A web server passes the request in variables, and `read` serves sockets as well as files. */
function isInput(call: Call): boolean {
  const [first] = call.args;
  const name = simpleName(call);
  if (name === "getenv")
    return /^(QUERY_STRING|PATH_INFO|REQUEST_URI|HTTP_(?!PROXY)\w+)$/.test(stringValue(first) ?? "");
  return name === "read" && /sock|client|conn|peer/i.test((first && simpleName(first)) ?? "");
}

const sinks: FlowTable["sinks"] = {
  shell: [sink("system _?popen wordexp WinExec", 0)],
  sql: [
    sink(
      String.raw`sqlite3_(exec|prepare\w*|get_table) mysql_(real_)?query PQ(exec|execParams|sendQuery) SQL(ExecDirect|Prepare)[AW]?`,
      1,
    ),
    { pattern: /\.(exec\w*|query|prepare\w*)$/, argument: [0], ambiguous: true },
  ],
  path: [
    sink("fopen freopen open creat opendir unlink remove rmdir mkdir chmod chown [io]?fstream", 0),
    sink("rename symlink", "*"),
    sink("openat unlinkat", 1),
  ],
  code: [sink("luaL_(do|load)string", 1), sink("PyRun_SimpleString", 0)],
  format: [
    sink("v?printf warnx? printk", 0),
    sink("v?[fsd]printf v?asprintf v?syslog errx?", 1),
    sink("v?snprintf", 2),
  ],
};

export const flow: Partial<FlowTable> = {
  sources: [standard("recv recvfrom SSL_read BIO_read")],
  isInput,
  localSources: [/^(argv|optarg)$/, standard("(secure_)?getenv f?gets getline getdelim f?scanf f?read readline cin")],
  safeTypes:
    /^(std\.)?(int|long|short|float|double|bool|unsigned|s?size_t|u?int(16|32|64|ptr|max)_t|(pid|uid|gid|off|time|mode)_t|u_(int|long|short))$/,
  safeCalls: [
    standard(
      "ato(i|l|ll|f) strto(u?ll?|d|f|num) sto(i|u?ll?|d|f) to_string strn?len [mc]alloc alloca getpid time strerror inet_nto[ap] [nh]to[nh][sl]",
    ),
    /\.(size|length)$/,
  ],
  sanitisers: {
    sql: /^(sqlite3_v?mprintf|PQescape\w+)$|\.(quote|esc)$/,
    shell: /^g_shell_quote$/,
    path: /^(basename|g_path_get_basename)$|\.filename$/,
  },
  normalisers: /(^|\.)(realpath|(weakly_)?canonical|lexically_normal)$/,
  formatters: /^(std|fmt)\.format$|^g_strdup_printf$|^absl\.StrFormat$/,
  carriers: [
    standard("x?strn?dup strr?chr strstr strtok(_r)? strsep string(_view)? move realpath"),
    /(^|\.)(filesystem|fs)\.path$|^absl\.StrCat$/,
  ],
  copiers: [
    { pattern: standard("v?sprintf"), into: 0, from: 1, isUnbounded: true },
    { pattern: standard("v?snprintf"), into: 0, from: 2 },
    { pattern: standard("x?v?asprintf"), into: 0, from: 1 },
    { pattern: standard("st[rp]cpy wcscpy"), into: 0, from: 1, isUnbounded: true },
    { pattern: standard("strcat wcscat"), into: 0, from: 1, appends: true, isUnbounded: true },
    { pattern: standard("str[nl]cpy memcpy memmove"), into: 0, from: 1 },
    { pattern: standard("str[nl]cat"), into: 0, from: 1, appends: true },
    { pattern: standard("sscanf"), into: "...", from: 0 },
    { pattern: standard("f?scanf"), into: "..." },
    { pattern: standard("f?gets fread getdelim"), into: 0 },
    { pattern: standard("getline"), into: 0, when: ({ args }) => args[0]?.kind === "unary" },
    { pattern: standard("getline read recv recvfrom SSL_read BIO_read"), into: 1 },
  ],
  streams: /^(std\.)?cin$/,
  launchers: standard("exec(l|lp|le|v|vp|ve)"),
  loggers: standard("syslog"),
  sinks,
  switches: [
    ...commonSwitches,
    { weakness: "certificate", keys: "CURLOPT_SSL_VERIFYPEER", value: /^(0L?|false)$/, safe: "1L" },
    { weakness: "hostname", keys: "CURLOPT_SSL_VERIFYHOST", value: /^(0L?|false)$/, safe: "2L" },
    { weakness: "certificate", keys: "SSL_CTX_set_verify SSL_set_verify", argument: 1, value: /^SSL_VERIFY_NONE$/ },
    { weakness: "broken-hash", keys: "MD5 MD5_Init SHA1 SHA1_Init EVP_md5 EVP_sha1" },
    { weakness: "cipher", keys: "EVP_des_cbc EVP_des_ecb EVP_rc4 DES_ecb_encrypt" },
    { weakness: "ecb", keys: "EVP_aes_128_ecb EVP_aes_256_ecb" },
    { weakness: "random", keys: "rand random lrand48", owner: standard("rand random lrand48") },
  ],
};
