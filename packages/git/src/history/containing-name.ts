import type { Task } from "@x/kernel";
import type { Repository } from "../repository/repository.ts";
import { readCommit } from "./commits.ts";
import { descendantsOf } from "./walk.ts";

export interface Tip {
  readonly id: string;
  /** As in `v1`, or `v1^0` for an annotated tag. */
  readonly name: string;
  readonly seconds: number;
}

/** A way to a commit: `generation` first parents down from `stem`. */
interface Way {
  readonly stem: string;
  readonly generation: number;
  readonly distance: number;
  readonly seconds: number;
}

/** A way through first parents alone is taken over any other. */
const mergeDistance = 65_535;

function spell({ stem, generation }: Way): string {
  return generation === 0 ? stem : `${stem.replace(/\^0$/, "")}~${generation}`;
}

/** Names a commit by the way to it from the oldest tip that contains it, as in `v1~3^2`. */
export function* findContainingName(
  repository: Repository,
  target: string,
  tips: readonly Tip[],
): Task<string | undefined> {
  const ahead = yield* descendantsOf(
    repository,
    [target],
    tips.map(({ id }) => id),
  );
  const ways = new Map<string, Way>();
  const improves = (id: string, way: Way): boolean => {
    const known = ways.get(id);
    const isBetter = ahead.has(id) && (!known || (way.seconds - known.seconds || way.distance - known.distance) < 0);
    if (isBetter) ways.set(id, way);
    return isBetter;
  };
  for (const { id: start, name, seconds } of tips.toSorted((one, other) => one.seconds - other.seconds)) {
    const pending = improves(start, { stem: name, generation: 0, distance: 0, seconds }) ? [start] : [];
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      const way = ways.get(id)!;
      const reached = (yield* readCommit(repository, id)).parents.filter((parent, place) =>
        improves(
          parent,
          place === 0
            ? { ...way, generation: way.generation + 1, distance: way.distance + 1 }
            : {
                seconds,
                stem: `${spell(way).replace(/\^0$/, "")}^${place + 1}`,
                generation: 0,
                distance: way.distance + mergeDistance,
              },
        ),
      );
      pending.push(...reached.reverse());
    }
  }
  return ways.has(target) ? spell(ways.get(target)!) : undefined;
}
