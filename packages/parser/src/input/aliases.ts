/** An alias's text where it stands in the input. */
interface Expansion {
  readonly name: string;
  readonly end: number;
  readonly endsInBlank: boolean;
}

/** An outermost expansion, with the place of the name that it replaced. */
interface Splice {
  readonly start: number;
  readonly end: number;
  readonly nameStart: number;
  readonly nameEnd: number;
  /** How many expansions it took. */
  readonly count: number;
  readonly previous: Splice | undefined;
}

/** Which parts of an input came from aliases. Immutable, so that the input can go back to an earlier state. */
export class AliasTrail {
  private readonly open: readonly Expansion[];
  private readonly last: Splice | undefined;

  constructor(open: readonly Expansion[] = [], last?: Splice) {
    this.open = open;
    this.last = last;
  }

  /** How many expansions the latest alias written in the source has led to. */
  get count(): number {
    return this.last?.count ?? 0;
  }

  covers(offset: number): boolean {
    return this.last !== undefined && offset >= this.last.start && offset < this.last.end;
  }

  /** An alias is not expanded within its own text. */
  isExpanding(name: string, offset: number): boolean {
    return this.open.some((expansion) => expansion.name === name && offset < expansion.end);
  }

  /** Whether an alias that ends in a blank ends between two tokens, which makes the second a candidate too. */
  invitesAlias(previousEnd: number, start: number): boolean {
    return this.open.some(({ end, endsInBlank }) => endsInBlank && end > previousEnd && end <= start);
  }

  /** The trail once `value` has replaced the name between `start` and `end`. */
  with(name: string, value: string, start: number, end: number): AliasTrail {
    const growth = value.length - (end - start);
    const open = this.open
      .filter((outer) => outer.end >= start)
      .map((outer) => (outer.end > start ? { ...outer, end: outer.end + growth } : outer));
    open.push({ name, end: start + value.length, endsInBlank: /[ \t]$/.test(value) });
    const { last } = this;
    if (last && start < last.end)
      return new AliasTrail(open, { ...last, end: last.end + growth, count: last.count + 1 });
    const nameStart = this.originOf(start);
    const nameEnd = nameStart + end - start;
    return new AliasTrail(open, { start, end: start + value.length, nameStart, nameEnd, count: 1, previous: last });
  }

  /** The offset before any alias was expanded. Text from an alias starts and ends where its name did. */
  originOf(offset: number, isEnd = false): number {
    let splice = this.last;
    while (splice && (offset < splice.start || (isEnd && offset === splice.start))) splice = splice.previous;
    if (!splice) return offset;
    if (offset >= splice.end) return splice.nameEnd + offset - splice.end;
    return isEnd ? splice.nameEnd : splice.nameStart;
  }
}
