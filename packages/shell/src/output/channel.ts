import { ChunkDecoder, type Data, noBytes, toBytes } from "@x/kernel";
import type { OutputListener } from "../options.ts";
import { toText } from "./capture.ts";

/** Gives one run's stdout or stderr to its listener, as text and as bytes. */
export class Channel {
  readonly #listener: OutputListener;
  readonly #decoder = new ChunkDecoder(toText);

  constructor(listener: OutputListener) {
    this.#listener = listener;
  }

  /** Returns what the listener does. */
  write(data: Data): unknown {
    const bytes = toBytes(data);
    return this.#listener(this.#decoder.push(bytes), bytes);
  }

  /** Tells the listener of a last character that was cut short. */
  end(): unknown {
    const rest = this.#decoder.end();
    return rest === "" ? undefined : this.#listener(rest, noBytes);
  }
}
