/** What a command keeps from one run of a shell to the next. It has only the memory that the running script leaves free. */
export interface Cache {
  /** Forgets until it holds at most this many bytes, and tells how many it holds. */
  shrink(bytes: number): number;
}
