import { type Forkable, mountsOf } from "@x/fs";
import { abilitiesOf, isForkable } from "@x/fs/internal";
import type { SessionState } from "@x/interpreter";
import type { Machine } from "../invocation.ts";
import type { Checkpoint } from "./types.ts";

interface Moment {
  readonly state: SessionState | undefined;
  readonly forks: readonly (readonly [live: Forkable, fork: Forkable])[];
}

/** The checkpoints of one shell that can still be rolled back to. */
export class Checkpoints {
  readonly #moments = new WeakMap<Checkpoint, Moment>();

  take({ kernel, session }: Machine): Checkpoint {
    const forks = [...mountsOf(kernel.fileSystem)].flatMap(([point, mounted]) => {
      if (isForkable(mounted)) return [[mounted, mounted.fork()] as const];
      if (abilitiesOf(mounted).readOnly) return [];
      throw new Error(`checkpoint: writes to ${point} cannot be taken back; put an OverlayFileSystem over it`);
    });
    const checkpoint: Checkpoint = { [Symbol.toStringTag]: "Checkpoint" };
    this.#moments.set(checkpoint, { state: session.save(), forks });
    return checkpoint;
  }

  /** Puts the files back, and returns the state to go on from. */
  revert(checkpoint: Checkpoint): SessionState | undefined {
    const moment = this.#moments.get(checkpoint);
    if (!moment)
      throw new Error("rollBack: this is not a checkpoint that this shell has taken since it last applied changes");
    for (const [live, fork] of moment.forks) live.revertTo(fork);
    return moment.state;
  }
}
