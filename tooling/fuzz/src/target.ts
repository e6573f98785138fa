/** Bytes, one to a character, so that they can be cut, joined and searched as text. */
export type Input = string;

export const bytesOf = (input: Input): Buffer => Buffer.from(input, "latin1");
export const inputOf = (data: Uint8Array | string): Input => Buffer.from(data).toString("latin1");

export interface Target {
  readonly seeds: readonly Input[];
  /** Pieces of the syntax that the seeds may lack. */
  readonly dictionary: readonly Input[];
  /** Fields lie at fixed offsets, so most mutations should keep the length. */
  readonly binary?: boolean;
  /** A mutation that knows the format. It gives `undefined` for an input that is too broken for it. */
  reshape?(input: Input, pick: <T>(items: readonly T[]) => T): Input | undefined;
  /** Returns if the input was accepted, or refused in the documented way. Whatever it throws is a finding. */
  run(input: Input): void | Promise<void>;
}

export const words = (text: string): Input[] => text.trim().split(/\s+/).map(inputOf);
