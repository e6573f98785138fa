import type { Budget } from "@x/kernel";

export type Place = "head" | "side" | "foot";

/** Takes the comments of one place that have come up and that nothing has taken yet. */
export type Take = (place: Place) => string;

/** A piece of syntax, other than a comment or white space. */
export interface Token {
  /** A `bare` scalar has no closing quote. */
  readonly kind: "bare" | "block" | "colon" | "comma" | "dash" | "marker" | "other";
  readonly start: number;
  readonly end: number;
  /** The column of the innermost block collection. */
  readonly indent: number;
  readonly inFlow: boolean;
}

interface Comment {
  readonly place: Place;
  readonly text: string;
  /** It goes to the first taker at this offset or beyond. */
  readonly due: number;
}

interface Taker {
  at: number;
  /** For the end of a block collection, its column. */
  readonly closes?: number;
  readonly receive: (take: Take) => void;
}

/** Comments on adjacent lines. */
interface Group {
  text: string;
  readonly start: number;
  readonly column: number;
}

/**
 * Decides whose each comment is, as the Go yq does. One beside a token is that node's. One on its own line heads what
 * follows, unless it is indented under what went before, or touches it and has a blank line below: then it is a foot.
 */
export class Comments {
  readonly #text: string;
  readonly #budget: Budget;
  readonly #comments: Comment[] = [];
  readonly #takers: Taker[] = [];
  /** The blocks that end before the next token, innermost first. */
  #closing: Taker[] = [];
  #last: Token;
  /** Where the node starts that the last token belongs to. */
  #owner: number;
  readonly #firstLineEnd: number;

  constructor(text: string, start: number, budget: Budget) {
    this.#text = text;
    this.#budget = budget;
    this.#last = { kind: "marker", start, end: start, indent: 0, inFlow: false };
    this.#owner = start;
    this.#firstLineEnd = text.indexOf("\n", start);
  }

  /** Must hear every token, in order, and last of all an empty one at the end of the text. */
  pass(token: Token): void {
    const last = this.#last;
    const gap = this.#text.slice(last.end, token.start);
    const groups = gap.includes("#") ? this.#readGap(gap, token) : [];
    let blockEnd = last.end - 1;
    for (const taker of this.#closing) {
      if (taker.closes === 0 && token.kind === "marker" && /\n\s*\n\s*$/.test(gap.slice(-80)))
        blockEnd = token.start - 1;
      else blockEnd = groups.find(({ column }) => column === taker.closes)?.start ?? blockEnd;
      taker.at = blockEnd;
    }
    this.#closing = [];
    const belongsToLast = token.kind === "comma" || (token.kind === "colon" && !token.inFlow);
    this.#owner = belongsToLast ? last.start : token.start;
    this.#last = token;
  }

  /** Adds the comment that follows the `|` or `>` of a block scalar. */
  addBeside(text: string, due: number): void {
    this.#comments.push({ place: "side", text, due });
  }

  offer(at: number, receive: Taker["receive"]): void {
    this.#takers.push({ at, receive });
  }

  offerAtEndOfBlock(column: number, receive: Taker["receive"]): void {
    const taker = { at: 0, closes: column, receive };
    this.#takers.push(taker);
    this.#closing.push(taker);
  }

  /** Calls the takers, in order. */
  distribute(): void {
    if (this.#comments.length === 0) return;
    const waiting: Record<Place, string> = { head: "", side: "", foot: "" };
    const take: Take = (place) => {
      const text = waiting[place];
      waiting[place] = "";
      return text;
    };
    let next = 0;
    for (const { at, closes, receive } of this.#takers) {
      this.#budget.charge(2);
      for (let comment = this.#comments[next]; comment && comment.due <= at; comment = this.#comments[++next]) {
        if (comment.place === "head" && closes !== undefined) break;
        waiting[comment.place] += (waiting[comment.place] && "\n") + comment.text;
      }
      receive(take);
    }
  }

  /** Reads the comments between the last token and the next. */
  #readGap(gap: string, next: Token): Group[] {
    const { kind, start, end, indent, inFlow } = this.#last;
    const lines = gap.split("\n");
    const beside = lines[0]!.indexOf("#");
    const hasSide = beside >= 0 && kind !== "dash" && kind !== "marker" && kind !== "block";
    if (hasSide) this.addBeside(lines[0]!.slice(beside), this.#owner);
    const first = lines.findIndex((line, index) => line.includes("#") && (index > 0 || !hasSide));
    if (first < 0) return [];

    const groups: Group[] = [];
    let group: Group | undefined;
    let due = kind === "comma" ? this.#owner : start;
    const close = (place: Place, at: number, nextDue: number): void => {
      this.#comments.push({ place, text: group!.text, due: at });
      group = undefined;
      due = nextDue;
    };
    const isOnFirstLine = end <= this.#firstLineEnd && (kind !== "bare" || hasSide);
    const touches = first === 1 && kind !== "colon" && !isOnFirstLine;
    let hadBlank = first > 1;
    let offset = end + lines.slice(0, first).reduce((sum, line) => sum + line.length + 1, 0);
    for (let index = first; index < lines.length; offset += lines[index++]!.length + 1) {
      const line = lines[index]!;
      const isLast = index === lines.length - 1;
      const hash = line.indexOf("#");
      const column =
        index === 0 ? offset + hash - this.#text.lastIndexOf("\n", offset) - 1 : hash < 0 ? line.length : hash;
      const endsFlow = isLast && inFlow && "]}".includes(this.#text[next.start] ?? " ");
      const isBlank = hash < 0 && (!isLast || next.start === this.#text.length);
      if (group && (isBlank || endsFlow)) {
        const isOutdented = group.column < indent;
        if (endsFlow || (!hadBlank && (touches || isOutdented))) close("foot", isOutdented ? group.start : due, offset);
        else if (!isLast && !group.text.endsWith("\n")) group.text += "\n";
      } else if (group && column < indent && column !== group.column) close("foot", due, offset + column);
      hadBlank ||= isBlank;
      if (hash < 0) continue;
      if (group) group.text += `\n${line.slice(hash)}`;
      else {
        group = { text: line.slice(hash), start: offset + hash, column };
        groups.push(group);
      }
    }
    if (group) close("head", group.start, due);
    return groups;
  }
}
