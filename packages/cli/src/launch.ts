import type { Readable, Writable } from "node:stream";

/** What the program is started with. The streams are read only when they are needed, since Node makes them lazily. */
export interface Launch {
  /** The words after the program's name. */
  readonly args: readonly string[];
  readonly cwd: string;
  readonly version: string;
  readonly streams: {
    readonly stdin: Readable & { readonly isTTY?: boolean };
    readonly stdout: Writable;
    readonly stderr: Writable & { readonly isTTY?: boolean };
  };
  /** The descriptors under the streams. A script's output goes straight to them, which spares making the streams. */
  readonly descriptors?: { readonly stdout: number; readonly stderr: number } | undefined;
}
