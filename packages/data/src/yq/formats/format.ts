import type { Task } from "@x/kernel";
import type { Heap } from "../nodes/heap.ts";
import type { Node } from "../nodes/node.ts";
import type { YqOptions } from "../options.ts";
import type { Edit } from "./edit.ts";

/** What the command line says about formats. */
export interface Settings extends YqOptions {
  /** Whether a scalar is printed as its bare text. */
  readonly unwraps: boolean;
}

export interface Decoding {
  readonly heap: Heap;
  readonly settings: Settings;
  /** Whether YAML's first comments belong to the file, and not to its first key. */
  readonly hasPreamble?: boolean;
  /** Hears every comment, in a format that may not write them all again. */
  readonly onComment?: (comment: string) => void;
  readonly edit?: Edit | undefined;
}

export interface Encoding {
  readonly heap: Heap;
  readonly settings: Settings;
  /** Given only if the file keeps its format. */
  readonly edit?: Edit | undefined;
}

/** Both throw a `Failure` for what is malformed, or what the format cannot hold. */
export interface Format {
  decode?(text: string, decoding: Decoding): Task<Node[]>;
  /** Only YAML is given aliases. */
  encode(node: Node, encoding: Encoding): string;
}
