import * as z from "zod";

// Zod probes for `eval` as each schema is made, which the page's policy forbids. So this is the first import.
z.config({ jitless: true });
