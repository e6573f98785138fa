import { TextDecoder } from "./web/text-decoder.ts";
import { URL, URLSearchParams } from "./web/url.ts";

// Node's `inspect` reads these as it loads. There are no threads, so `Atomics` is taken away again.
Object.assign(globalThis, { TextDecoder, URL, URLSearchParams, Atomics: {} });
