import { api, BUILT_IN, counted, type Signatures } from "../../code/syntax/library.ts";

export const signatures: Signatures = {
  conditions: /^((or|and)(Where|Having)|where|having)(Date|Time|Column)?$/,
  formatters: [{ ...api(BUILT_IN, "sprintf printf"), mark: "%" }],
  // Each range holds for every release from 5.6 on.
  counts: counted(BUILT_IN, {
    "1": `strlen strtolower strtoupper ucfirst lcfirst strrev addslashes stripslashes (raw)?url(en|de)code base64_encode
      is_(array|string|int|numeric|null|bool|object|file|dir|readable|writable) file_exists function_exists filesize
      array_(values|flip|pop|shift|sum) abs floor ceil floatval strval serialize fclose defined`,
    "1-2":
      "count sizeof [lr]?trim intval md5 sha1 implode join date strtotime array_unique array_reverse basename dirname",
    "1-3": "json_encode array_keys array_filter round",
    "1-4": "json_decode htmlspecialchars htmlentities number_format",
    "2": "array_key_exists str_(contains|starts_with|ends_with|repeat) strcmp strcasecmp method_exists property_exists array_combine u[ak]?sort hash_equals password_verify",
    "2-3":
      "in_array array_search explode substr strr?i?pos stri?str array_column array_chunk define fwrite password_hash strtr",
    "2-4": "array_slice array_splice mb_substr str_pad preg_split file_put_contents fopen hash",
    "2-5": "preg_match preg_match_all",
    "2-": "array_map",
    "3-4": "str_i?replace substr_replace hash_hmac",
    "3-6": "preg_replace preg_replace_callback",
  }),
};
