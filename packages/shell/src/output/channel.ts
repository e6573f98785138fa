import { ChunkDecoder, type Data, noBytes, toBytes } from "@x/kernel";
import type { OutputListener } from "../options.ts";
import { Capture, toText } from "./capture.ts";

/** Where one run's stdout or stderr goes: into its result, to its listener, or both. */
export class Channel {
  readonly capture = new Capture();
  readonly #keep: boolean;
  readonly #listener: OutputListener | undefined;
  #decoder: ChunkDecoder | undefined;

  constructor(keep: boolean, listener: OutputListener | undefined) {
    this.#keep = keep;
    this.#listener = listener;
  }

  /** Returns what the listener does. */
  write(data: Data): unknown {
    if (this.#keep) this.capture.add(data);
    if (!this.#listener) return undefined;
    const bytes = toBytes(data);
    this.#decoder ??= new ChunkDecoder(toText);
    return this.#listener(this.#decoder.push(bytes), bytes);
  }

  /** Tells the listener of a last character that was cut short. */
  end(): unknown {
    const rest = this.#decoder?.end() ?? "";
    return rest === "" ? undefined : this.#listener?.(rest, noBytes);
  }
}
