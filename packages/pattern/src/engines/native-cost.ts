import { anyCharacter, CharacterSet, noCharacter } from "../characters/character-set.ts";
import { lengthOf, type Node, type Repeat } from "../syntax/tree.ts";

/** What a backtracking engine may do with a node, from one position. */
interface Cost {
  /** The most steps that it takes to try every path. */
  readonly work: number;
  /** The most paths that can get past the next character after the node. */
  readonly ways: number;
}

export interface Analysis {
  /** The most steps that a match attempt at one position takes, in a text of this length. */
  attemptCost(length: number): number;
  /** Whether the next character always decides the path, which makes the first match the longest. */
  readonly deterministic: boolean;
}

type Estimate = (length: number) => Cost;

const oneStep: Estimate = () => ({ work: 1, ways: 1 });

/** The characters that can come next, where `node` and then one of `follow` are to be matched. */
function firstOf(node: Node, follow: CharacterSet): CharacterSet {
  switch (node.kind) {
    case "set":
      return node.set;
    case "sequence":
      return node.items.reduceRight((rest, item) => firstOf(item, rest), follow);
    case "choice":
      return CharacterSet.union(node.items.map((item) => firstOf(item, follow)));
    case "repeat":
      return CharacterSet.union([firstOf(node.body, follow), node.min === 0 ? follow : noCharacter]);
    case "group":
      return firstOf(node.body, follow);
    case "boundary":
      return follow;
    default:
      return anyCharacter;
  }
}

/** Bounds the work of a backtracking engine on a tree that has a native form. */
export function analyse(tree: Node): Analysis {
  const estimator = new Estimator();
  const estimate = estimator.estimate(tree, noCharacter);
  return { attemptCost: (length) => estimate(length).work, deterministic: estimator.deterministic };
}

/**
 * A path that the next character rules out still costs something: it may run through all that follows and can match
 * nothing. That is at most once through the pattern, for which callers allow.
 */
class Estimator {
  deterministic = true;

  estimate(node: Node, follow: CharacterSet): Estimate {
    switch (node.kind) {
      case "sequence":
        return this.#sequence(node.items, follow);
      case "choice":
        return this.#choice(node.items, follow);
      case "repeat":
        return this.#repeat(node, follow);
      case "group":
        return this.estimate(node.body, follow);
      case "look": {
        // A look-behind runs leftwards, where the first characters of its parts decide nothing.
        const body = this.estimate(node.body, anyCharacter);
        return (length) => ({ work: 1 + body(length).work, ways: 1 });
      }
      default:
        return oneStep;
    }
  }

  #sequence(items: readonly Node[], follow: CharacterSet): Estimate {
    const parts: Estimate[] = [];
    let next = follow;
    for (const item of items.toReversed()) {
      parts.unshift(this.estimate(item, next));
      next = firstOf(item, next);
    }
    return (length) => {
      let work = 1;
      let ways = 1;
      for (const part of parts) {
        const cost = part(length);
        work += ways * cost.work;
        ways *= cost.ways;
      }
      return { work, ways };
    };
  }

  #choice(items: readonly Node[], follow: CharacterSet): Estimate {
    const branches = items.map((item) => this.estimate(item, follow));
    const firsts = items.map((item) => firstOf(item, follow));
    const exclusive =
      items.every((item) => lengthOf(item).min > 0) &&
      firsts.every((first, index) => firsts.slice(0, index).every((earlier) => !first.mayOverlap(earlier)));
    this.deterministic &&= exclusive;
    return (length) => {
      let work = 1;
      let ways = 0;
      for (const branch of branches) {
        const cost = branch(length);
        work += cost.work;
        ways = exclusive ? Math.max(ways, cost.ways) : ways + cost.ways;
      }
      return { work, ways };
    };
  }

  #repeat({ body, min, max }: Repeat, follow: CharacterSet): Estimate {
    const first = firstOf(body, noCharacter);
    const round = this.estimate(body, max > 1 ? CharacterSet.union([first, follow]) : follow);
    const decided = min === max || !first.mayOverlap(follow);
    this.deterministic &&= decided;
    return (length) => {
      const rounds = Math.min(max, length + 1);
      const cost = round(length);
      const paths = cost.ways ** rounds;
      const exits = decided ? 1 : Math.max(rounds - min, 0) + 1;
      return { work: 1 + paths * rounds * cost.work, ways: paths * exits };
    };
  }
}
