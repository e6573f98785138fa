import type { Boundary } from "../characters/boundaries.ts";
import { CharacterSet, newline, noCharacter, rawBytes } from "../characters/character-set.ts";
import { namedClass } from "../characters/classes.ts";
import { Cursor } from "./cursor.ts";
import { PatternError, tooBig } from "./error.ts";
import type { Findings, RegexOptions } from "./options.ts";
import { readBracket, readCharacterEscape } from "./posix-bracket.ts";
import { boundary, character, choice, empty, type Node, oneOf, repeat, sequence } from "./tree.ts";

const maxCount = 32767;
const maxStackedRepeats = 6;
const nothingToRepeat = "Invalid preceding regular expression";

const escapedBoundaries = new Map<string, Boundary>([
  ["b", "wordEdge"],
  ["B", "notWordEdge"],
  ["<", "wordStart"],
  [">", "wordEnd"],
  ["`", "textStart"],
  ["'", "textEnd"],
]);

type Counts = readonly [min: number, max: number];

/** Parses basic, extended and awk's regular expressions, with GNU's additions. */
export function parsePosix(source: string, options: RegexOptions, findings: Findings): Node {
  return new PosixParser(source, options, findings).alternatives();
}

class PosixParser {
  readonly #cursor: Cursor;
  readonly #options: RegexOptions;
  readonly #findings: Findings;
  readonly #basic: boolean;
  /** What goes before `(`, `|`, `+` and the like to make them operators. */
  readonly #mark: string;
  readonly #earlierGroups: number;
  readonly #closedGroups = new Set<number>();
  #openGroups = 0;

  constructor(source: string, options: RegexOptions, findings: Findings) {
    this.#cursor = new Cursor(source);
    this.#options = options;
    this.#findings = findings;
    this.#basic = options.dialect === "basic";
    this.#mark = this.#basic ? "\\" : "";
    this.#earlierGroups = findings.groupCount;
  }

  alternatives(): Node {
    const branches = [this.#branch()];
    while (this.#eatOperator("|")) branches.push(this.#branch());
    return choice(branches);
  }

  #eatOperator(operator: string): boolean {
    return this.#cursor.eat(this.#mark + operator);
  }

  #atBranchEnd(): boolean {
    const cursor = this.#cursor;
    return cursor.atEnd || cursor.sees(`${this.#mark}|`) || (this.#openGroups > 0 && cursor.sees(`${this.#mark})`));
  }

  #branch(): Node {
    const items: Node[] = [];
    let atStart = true;
    while (!this.#atBranchEnd()) {
      const atom: Node = this.#strayRepeat(atStart) ?? this.#atom(items.length === 0);
      const repeatable = atom.kind !== "boundary" || (this.#options.tool === "grep" && !(this.#basic && atStart));
      if (repeatable && atom.kind === "boundary" && atStart) this.#warnOfStrayRepeat();
      items.push(repeatable ? this.#repeated(atom) : atom);
      atStart &&= atom.kind === "boundary";
    }
    return sequence(items);
  }

  #warnOfStrayRepeat(): void {
    const operator = this.#cursor.peek();
    const { position } = this.#cursor;
    if (this.#counts()) this.#findings.warnings.push(`${operator === "{" ? "{...}" : operator} at start of expression`);
    this.#cursor.position = position;
  }

  /** Deals with a repetition that has nothing before it. Where it gives nothing, the operator is ordinary text. */
  #strayRepeat(atStart: boolean): Node | undefined {
    const { tool, dialect } = this.#options;
    if (this.#basic) {
      if (tool !== "grep" && this.#cursor.sees("\\{")) throw new PatternError(nothingToRepeat);
      return undefined;
    }
    if (dialect === "awk" || !"*+?{".includes(this.#cursor.peek())) return undefined;
    if (tool !== "grep") throw new PatternError(nothingToRepeat);
    if (atStart) this.#warnOfStrayRepeat();
    return this.#counts() && empty;
  }

  #repeated(atom: Node): Node {
    let node = atom;
    for (let depth = 1, counts = this.#counts(); counts; counts = this.#counts()) {
      if (depth++ > maxStackedRepeats) throw new PatternError(tooBig);
      node = repeat(node, ...counts);
      const isStrict = this.#basic && this.#options.tool !== "grep";
      if (isStrict && this.#cursor.match(/\*|\\\{/y)) throw new PatternError(nothingToRepeat);
    }
    return node;
  }

  #counts(): Counts | undefined {
    if (this.#cursor.eat("*")) return [0, Infinity];
    if (this.#eatOperator("+")) return [1, Infinity];
    if (this.#eatOperator("?")) return [0, 1];
    return this.#cursor.sees(`${this.#mark}{`) ? this.#interval() : undefined;
  }

  #interval(): Counts | undefined {
    const cursor = this.#cursor;
    const invalid = "Invalid content of \\{\\}";
    const found = cursor.match(this.#basic ? /\\\{([\d,]*)\\\}/y : /\{([\d,]*)\}/y);
    if (!found) {
      if (!this.#basic && (this.#options.tool === "grep" || this.#options.dialect === "awk")) return undefined;
      throw new PatternError(cursor.source.includes(`${this.#mark}}`, cursor.position) ? invalid : "Unmatched \\{");
    }
    const [low, high = low, extra] = found[1]!.split(",");
    const min = Number(low);
    const max = high ? Number(high) : Infinity;
    if (found[1] === "" || extra !== undefined || min > max) throw new PatternError(invalid);
    if ((high ? max : min) > maxCount) throw new PatternError(tooBig);
    return [min, max];
  }

  #atom(isFirst: boolean): Node {
    const cursor = this.#cursor;
    const { multiline, dotAll = !multiline, tool } = this.#options;
    if (this.#eatOperator("(")) return this.#group();
    if ((this.#basic || tool === "sed") && this.#eatOperator(")")) throw new PatternError("Unmatched ) or \\)");
    if (cursor.eat("\\")) return this.#escape();
    if (cursor.eat(".")) return this.#allBut(dotAll ? noCharacter : newline);
    if (cursor.eat("[")) return this.#bracket();
    if ((isFirst || !this.#basic) && cursor.eat("^")) return boundary(multiline ? "lineStart" : "textStart");
    const point = cursor.next();
    if (point === 0x24 && (!this.#basic || this.#atBranchEnd())) return boundary(multiline ? "lineEnd" : "textEnd");
    return this.#character(point);
  }

  #character(point: number): Node {
    return character(point, this.#options.ignoreCase === true);
  }

  /** In UTF-8, a byte that is not part of a character matches only itself. */
  #allBut(set: CharacterSet): Node {
    return oneOf((this.#options.bytewise ? set : CharacterSet.union([set, rawBytes])).complement());
  }

  #bracket(): Node {
    const negated = this.#cursor.eat("^");
    const members = readBracket(this.#cursor, this.#options);
    const set = this.#options.ignoreCase ? members.ignoringCase() : members;
    if (!negated) return oneOf(set);
    return this.#allBut(this.#options.multiline ? CharacterSet.union([set, newline]) : set);
  }

  #group(): Node {
    const index = ++this.#findings.groupCount;
    this.#openGroups++;
    const body = this.#cursor.nested(() => this.alternatives());
    if (!this.#eatOperator(")")) throw new PatternError("Unmatched ( or \\(");
    this.#openGroups--;
    this.#closedGroups.add(index);
    return { kind: "group", index, body };
  }

  #escape(): Node {
    const cursor = this.#cursor;
    const { dialect, ignoreCase = false, bytewise } = this.#options;
    if (cursor.atEnd) throw new PatternError("Trailing backslash");
    const escaped = readCharacterEscape(cursor, this.#options);
    if (escaped !== undefined) return this.#character(escaped);

    const point = cursor.next();
    const letter = String.fromCodePoint(point);
    const name = escapedBoundaries.get(dialect === "awk" && letter === "y" ? "b" : letter);
    if (name) return boundary(name);
    if ("wWsS".includes(letter)) {
      const set = namedClass("wW".includes(letter) ? "word" : "space", !bytewise)!;
      return "ws".includes(letter) ? oneOf(set) : this.#allBut(set);
    }
    if (dialect === "awk" || letter < "1" || letter > "9") return this.#character(point);
    const index = this.#earlierGroups + Number(letter);
    if (!this.#closedGroups.has(index)) throw new PatternError("Invalid back reference");
    return { kind: "reference", group: { index }, ignoreCase };
  }
}
