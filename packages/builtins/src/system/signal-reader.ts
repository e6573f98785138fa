import { parseSignal } from "@x/kernel";
import type { Failure } from "@x/utility";

/** Makes a reader of signals by name or number. Each utility has its own words for an unknown one. */
export function signalReader(refuse: (word: string) => Failure): (word: string) => number {
  return (word) => {
    const signal = parseSignal(word);
    if (signal === undefined) throw refuse(word);
    return signal;
  };
}
