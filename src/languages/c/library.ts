import { api, type LibraryTable, oneOf } from "../../code/syntax/library.ts";

/** The standard library, however it is qualified. */
const STANDARD = /^(|std|::)$/;

export const library: LibraryTable = {
  errors: { broad: oneOf("(std\\.)?exception"), finalizers: /^~/ },
  resources: {
    opened: [
      { ...api(STANDARD, "fopen tmpfile"), what: "file", release: "fclose(%)" },
      { ...api(STANDARD, "popen"), what: "pipe", release: "pclose(%)" },
      { ...api(STANDARD, "opendir"), what: "folder", release: "closedir(%)" },
      { ...api(STANDARD, "malloc calloc strn?dup"), what: "allocation", release: "free(%)", isReleasedByHelpers: true },
    ],
    onlyUse: oneOf(
      "mem(cpy|move|set|cmp) strn?(cpy|cat|cmp|len) \\w*printf f?puts fgets f?read f?write recv send s?scanf",
    ),
  },
  memory: {
    frees: [api(STANDARD, "free delete g_free kfree fclose closedir")],
    allocates: [api(STANDARD, "x?([mc]|re)alloc")],
    unbounded: [api(STANDARD, "gets")],
    scans: [
      { ...api(STANDARD, "scanf"), format: 0 },
      { ...api(STANDARD, "[fs]scanf"), format: 1 },
    ],
    sized: [
      { ...api(STANDARD, "mem(cpy|move|set) strn(cpy|cat) strl(cpy|cat)"), buffer: 0, size: 2 },
      { ...api(STANDARD, "fgets v?snprintf strftime getcwd (explicit_)?bzero"), buffer: 0, size: 1 },
      { ...api(STANDARD, "p?read recv recvfrom readlink SSL_read"), buffer: 1, size: 2 },
      { ...api(STANDARD, "write send sendto"), buffer: 1, size: 2, onlyReads: true },
    ],
  },
  comparers: oneOf("strn?(case)?cmp memcmp compare"),
  exits: [api(STANDARD, "exit _exit _Exit abort")],
  queries: { reads: [], writes: [], inMemory: /(?!)/ },
  reads: { drains: [], tables: [] },
  timeouts: { waits: [] },
  tests: {
    markers: oneOf("Test"),
    asserts: /^(EXPECT|ASSERT|CHECK|REQUIRE|FAIL|TEST_ASSERT|ck_assert)/,
    skip: /^GTEST_SKIP$/,
  },
};
