// Loaded at the start, except in a browser, where each byte must first be downloaded.
export { chmod } from "../files/chmod.ts";
export { cp } from "../files/cp.ts";
export { find } from "../files/find/find.ts";
export { ln } from "../files/ln.ts";
export { mv } from "../files/mv.ts";
export { rmdir } from "../files/rmdir.ts";
export { touch } from "../files/touch.ts";
export { xargs } from "../files/xargs/xargs.ts";
export { env } from "../system/env.ts";
export { cut } from "../text/cut/cut.ts";
export { seq } from "../text/seq/seq.ts";
export { sort } from "../text/sort/sort.ts";
export { tr } from "../text/tr/tr.ts";
