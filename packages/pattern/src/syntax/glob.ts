import { anyCharacter, CharacterSet, noCharacter } from "../characters/character-set.ts";
import { namedClass } from "../characters/classes.ts";
import { Cursor } from "./cursor.ts";
import { character, choice, literal, type Node, oneOf, repeat, sequence } from "./tree.ts";

export interface GlobOptions {
  /** `?(…)`, `*(…)`, `+(…)`, `@(…)` and `!(…)`. */
  readonly extglob?: boolean | undefined;
  readonly ignoreCase?: boolean | undefined;
  /** Only `/` matches `/`, except that a component `**` matches any number of components. */
  readonly pathname?: boolean | undefined;
  /** The `C` locale, where each byte is a character. Pass the text through `splitBytes` before matching. */
  readonly bytewise?: boolean | undefined;
}

/** The node of every `*` that matches anything. */
export const anyText: Node = repeat(oneOf(anyCharacter), 0, Infinity);

const slash = CharacterSet.of(0x2f);
const notSlash = slash.complement();

const collatingSymbols = new Map(
  Object.entries({
    ...{ tab: "\t", newline: "\n", space: " ", hyphen: "-", "hyphen-minus": "-", period: ".", "full-stop": "." },
    ...{ slash: "/", backslash: "\\", underscore: "_", comma: ",", colon: ":", asterisk: "*", circumflex: "^" },
    ...{ "left-square-bracket": "[", "right-square-bracket": "]", "grave-accent": "`", tilde: "~" },
  }),
);

/** Any text is a glob: a bracket or a group that is never closed stands for itself. */
export function parseGlob(source: string, options: GlobOptions): Node {
  return new GlobParser(source, options).branch(false);
}

class GlobParser {
  readonly #cursor: Cursor;
  readonly #options: GlobOptions;
  readonly #wildcard: CharacterSet;
  /** Once a bracket has run off the end, later ones are not read to the end again. */
  #unclosedBrackets = 0;

  constructor(source: string, options: GlobOptions) {
    this.#cursor = new Cursor(source);
    this.#options = options;
    this.#wildcard = options.pathname ? notSlash : anyCharacter;
  }

  branch(inGroup: boolean): Node {
    const cursor = this.#cursor;
    const items: Node[] = [];
    let parentheses = 0;
    while (!cursor.atEnd) {
      if (inGroup && parentheses === 0 && (cursor.sees("|") || cursor.sees(")"))) break;
      if (cursor.sees("(")) parentheses++;
      if (cursor.sees(")")) parentheses--;
      const item = this.#item();
      if (item !== anyText || items.at(-1) !== anyText) items.push(item);
    }
    return sequence(items);
  }

  #item(): Node {
    const cursor = this.#cursor;
    const { extglob, pathname, ignoreCase = false } = this.#options;
    if (extglob && cursor.peek(1) === "(" && "?*+@!".includes(cursor.peek())) return this.#group();
    const globstar = pathname ? cursor.match(/(?<=^|\/)\*\*+(\/|$)/y) : undefined;
    if (globstar) return globstar[1] ? repeat(sequence([anyText, oneOf(slash)]), 0, 1) : anyText;
    if (cursor.eat("*")) return pathname ? repeat(oneOf(notSlash), 0, Infinity) : anyText;
    if (cursor.eat("?")) return oneOf(this.#wildcard);
    if (cursor.eat("[")) return this.#bracket() ?? literal("[", false);
    return character(this.#quotedPoint(), ignoreCase);
  }

  #quotedPoint(): number {
    if (this.#cursor.peek(1) !== "") this.#cursor.eat("\\");
    return this.#cursor.next();
  }

  #group(): Node {
    const cursor = this.#cursor;
    const start = cursor.position;
    const operator = cursor.peek();
    cursor.position += 2;
    const branches: Node[] = [];
    do branches.push(cursor.nested(() => this.branch(true)));
    while (cursor.eat("|"));
    if (!cursor.eat(")")) return literal(cursor.source.slice(start), this.#options.ignoreCase === true);

    const body = choice(branches);
    if (operator === "@") return body;
    if (operator === "!") return { kind: "except", set: this.#wildcard, body };
    return repeat(body, operator === "+" ? 1 : 0, operator === "?" ? 1 : Infinity);
  }

  #bracket(): Node | undefined {
    const cursor = this.#cursor;
    const start = cursor.position;
    if (this.#unclosedBrackets > 16) return undefined;
    const negated = cursor.eat("!") || cursor.eat("^");
    const listed: CharacterSet[] = [];
    const classes: CharacterSet[] = [];
    do {
      if (cursor.atEnd) {
        this.#unclosedBrackets++;
        cursor.position = start;
        return undefined;
      }
      const name = cursor.match(/\[:([^:\]]{0,32}):\]/y)?.[1];
      if (name === undefined) listed.push(this.#range());
      else classes.push(namedClass(name.replaceAll("\\", ""), !this.#options.bytewise) ?? noCharacter);
    } while (!cursor.eat("]"));
    const letters = CharacterSet.union(listed);
    const members = CharacterSet.union([this.#options.ignoreCase ? letters.ignoringCase() : letters, ...classes]);
    const set = negated ? members.complement() : members;
    return oneOf(this.#options.pathname ? set.without(slash) : set);
  }

  #range(): CharacterSet {
    const first = this.#endPoint();
    const last = this.#cursor.match(/-(?=[^\]])/y) ? this.#endPoint() : first;
    return first === undefined || last === undefined || last < first ? noCharacter : new CharacterSet([[first, last]]);
  }

  #endPoint(): number | undefined {
    const symbol = this.#cursor.match(/\[=(.)=\]|\[\.(.{1,32}?)\.\]/suy);
    if (!symbol) return this.#quotedPoint();
    const name = symbol[1] ?? symbol[2]!;
    return ([...name].length === 1 ? name : collatingSymbols.get(name))?.codePointAt(0);
  }
}
