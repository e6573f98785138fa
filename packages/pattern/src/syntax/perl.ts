import type { Boundary } from "../characters/boundaries.ts";
import { anyCharacter, type CharacterSet, newline, rawBytes } from "../characters/character-set.ts";
import { unicodeProperty } from "../characters/classes.ts";
import { Cursor } from "./cursor.ts";
import { PatternError } from "./error.ts";
import type { Findings, RegexOptions } from "./options.ts";
import { type CharacterRules, readClass, readEscape, verticalSpace } from "./perl-characters.ts";
import {
  boundary,
  character,
  choice,
  empty,
  type GroupReference,
  literal,
  type Node,
  oneOf,
  repeat,
  sequence,
} from "./tree.ts";

const maxCount = 65535;
const quantifier = /[*+?]|\{(\d+)(,(\d*))?\}/y;
const unknownGroup = "reference to non-existent subpattern";

/** Parses the syntax that Perl, PCRE, Oniguruma and Rust's regex share, and most of PCRE's additions. */
export function parsePerl(source: string, options: RegexOptions, findings: Findings): Node {
  return new PerlParser(source, options, findings).pattern();
}

class PerlParser {
  readonly #cursor: Cursor;
  readonly #findings: Findings;
  readonly #rules: CharacterRules;
  readonly #earlierGroups: number;
  readonly #lineStart: Boundary;
  readonly #dollar: Boundary;
  readonly #references: { readonly group: GroupReference; readonly name: string | undefined }[] = [];
  /** The letters of the inline flags that are on. */
  #flags: string;
  #quoting = false;

  constructor(source: string, options: RegexOptions, findings: Findings) {
    this.#cursor = new Cursor(source);
    this.#findings = findings;
    this.#earlierGroups = findings.groupCount;
    this.#lineStart = options.tool === "grep" ? "realLineStart" : "lineStart";
    this.#dollar = options.tool === "grep" ? "textEnd" : "lastLineEnd";
    const unicode = this.#cursor.match(/(?:\(\*(?:UTF8?|UCP)\))+/y)?.[0].includes("UCP") || !options.asciiClasses;
    this.#rules = { unicode: unicode && !options.bytewise, bytewise: options.bytewise === true };
    const flags = [options.ignoreCase && "i", options.multiline && "m", options.dotAll && "s", options.extended && "x"];
    this.#flags = flags.filter(Boolean).join("");
  }

  pattern(): Node {
    const tree = choice(this.#branches());
    if (!this.#cursor.atEnd) throw new PatternError("unmatched closing parenthesis");
    for (const { group, name } of this.#references) {
      if (name !== undefined) group.index = this.#findings.groupNames.get(name) ?? -1;
      if (group.index < 0 || group.index > this.#findings.groupCount) throw new PatternError(unknownGroup);
    }
    return tree;
  }

  #has(flag: string): boolean {
    return this.#flags.includes(flag);
  }

  /** In `(?|…)` each branch numbers its groups from the same start. */
  #branches(shareNumbers = false): Node[] {
    const findings = this.#findings;
    const before = findings.groupCount;
    let most = before;
    const branches: Node[] = [];
    do {
      if (shareNumbers) findings.groupCount = before;
      branches.push(this.#branch());
      most = Math.max(most, findings.groupCount);
    } while (this.#cursor.eat("|"));
    findings.groupCount = most;
    return branches;
  }

  #branch(): Node {
    const cursor = this.#cursor;
    const items: Node[] = [];
    for (this.#skipIgnored(); !cursor.atEnd; this.#skipIgnored()) {
      if (!this.#quoting && (cursor.sees("|") || cursor.sees(")"))) break;
      items.push(this.#repeated(this.#quoting ? this.#characters(cursor.next()) : this.#atom()));
    }
    return sequence(items);
  }

  #skipIgnored(): void {
    const cursor = this.#cursor;
    for (;;) {
      if (cursor.eat("\\E")) this.#quoting = false;
      else if (this.#quoting) return;
      else if (cursor.eat("\\Q")) this.#quoting = true;
      else if (!cursor.match(this.#has("x") ? /\(\?#[^)]*\)|[\t-\r ]+|#[^\n]*/y : /\(\?#[^)]*\)/y)) return;
    }
  }

  #repeated(atom: Node): Node {
    this.#skipIgnored();
    const found = this.#quoting ? undefined : this.#cursor.match(quantifier);
    if (!found) return atom;
    const [operator, low, comma, high] = found;
    const min = Number(low ?? operator === "+");
    const last = low === undefined ? operator === "?" && "1" : comma ? high : low;
    const max = last ? Number(last) : Infinity;
    if (min > max) throw new PatternError("numbers out of order in {} quantifier");
    if ((last ? max : min) > maxCount) throw new PatternError("number too big in {} quantifier");
    if (this.#cursor.eat("+")) return { kind: "atomic", body: repeat(atom, min, max) };
    return repeat(atom, min, max, this.#cursor.eat("?") !== this.#has("U"));
  }

  #atom(): Node {
    const cursor = this.#cursor;
    if (cursor.match(quantifier)) throw new PatternError("quantifier does not follow a repeatable item");
    if (cursor.eat("(")) return cursor.nested(() => this.#parenthesised());
    if (cursor.eat("\\")) return this.#escape();
    if (cursor.eat("^")) return boundary(this.#has("m") ? this.#lineStart : "textStart");
    if (cursor.eat("$")) return boundary(this.#has("m") ? "lineEnd" : this.#dollar);
    if (cursor.eat(".")) return this.#characters(this.#has("s") ? anyCharacter : newline.complement());
    if (cursor.match(/\[:\w+:\]/y)) throw new PatternError("POSIX named classes are supported only within a class");
    return this.#characters(cursor.eat("[") ? readClass(cursor, this.#rules, this.#has("i")) : cursor.next());
  }

  #characters(member: number | CharacterSet): Node {
    if (typeof member === "number") return character(member, this.#has("i"));
    return oneOf(this.#rules.bytewise ? member : member.without(rawBytes));
  }

  /** A group by its name, its number, or its distance from here. */
  #group(label: string): GroupReference {
    const isName = !/^[-+]?\d+$/.test(label);
    let index = Number(label);
    if (label.startsWith("-")) index += this.#findings.groupCount + 1;
    else if (label.startsWith("+")) index += this.#findings.groupCount;
    else if (index > 0) index += this.#earlierGroups;
    const group = { index };
    this.#references.push({ group, name: isName ? label : undefined });
    return group;
  }

  #reference(label: string): Node {
    const group = this.#group(label);
    if (group.index === 0) throw new PatternError(unknownGroup);
    return { kind: "reference", group, ignoreCase: this.#has("i") };
  }

  #escape(): Node {
    const cursor = this.#cursor;
    const { unicode } = this.#rules;
    const anchors: [string, Boundary][] = [
      ["A", "textStart"],
      ["z", "textEnd"],
      ["Z", "lastLineEnd"],
      ["b", unicode ? "wordEdge" : "asciiWordEdge"],
      ["B", unicode ? "notWordEdge" : "notAsciiWordEdge"],
    ];
    for (const [letter, name] of anchors) if (cursor.eat(letter)) return boundary(name);
    if (cursor.eat("K")) return { kind: "keep" };
    if (cursor.eat("G")) return { kind: "resume" };
    if (cursor.eat("R")) return { kind: "atomic", body: choice([literal("\r\n", false), oneOf(verticalSpace)]) };
    if (cursor.eat("X")) return { kind: "atomic", body: this.#grapheme() };

    const call = cursor.match(/g[<']([-+]?\w+)[>']/y);
    if (call) return { kind: "call", group: this.#group(call[1]!) };
    const named = cursor.match(/(?:k[<'{]|g\{)(-?\w+)[>'}]|g(-?\d+)/y);
    if (named) return this.#reference(named[1] ?? named[2]!);
    const { position } = cursor;
    const digits = cursor.match(/[1-9]\d*/y)?.[0];
    if (digits && Number(digits) <= Math.max(9, this.#findings.groupCount)) return this.#reference(digits);
    cursor.position = position;
    return this.#characters(readEscape(cursor, this.#rules));
  }

  /** A character with its marks and joined emoji, or a flag. */
  #grapheme(): Node {
    const property = (name: string) => oneOf(unicodeProperty(name)!);
    const joined = sequence([literal("\u200d", false), repeat(property("Extended_Pictographic"), 0, 1)]);
    const marks = repeat(choice([property("M"), property("Emoji_Modifier"), joined]), 0, Infinity);
    const base = choice([repeat(property("Regional_Indicator"), 2, 2), oneOf(anyCharacter)]);
    return choice([literal("\r\n", false), sequence([base, marks])]);
  }

  /** The branches up to the closing parenthesis, where the flags that they set end. */
  #enclosed(flags = this.#flags, shareNumbers = false): Node[] {
    const outer = this.#flags;
    this.#flags = flags;
    const branches = this.#branches(shareNumbers);
    this.#flags = outer;
    if (!this.#cursor.eat(")")) throw new PatternError("missing closing parenthesis");
    return branches;
  }

  #capture(name?: string): Node {
    const index = ++this.#findings.groupCount;
    if (name !== undefined) this.#findings.groupNames.set(name, index);
    return { kind: "group", index, body: choice(this.#enclosed()) };
  }

  #parenthesised(): Node {
    const cursor = this.#cursor;
    const verb = cursor.match(/\*([A-Za-z_]+)[^)]*\)/y)?.[1];
    if (verb === "F" || verb === "FAIL") return choice([]);
    if (verb === "SKIP") return { kind: "skip" };
    if (verb) throw new PatternError(`(*${verb}) is not supported`);
    if (!cursor.eat("?")) return this.#has("n") ? choice(this.#enclosed()) : this.#capture();

    const look = cursor.match(/(<?)([=!])/y);
    if (look)
      return { kind: "look", behind: look[1] === "<", negated: look[2] === "!", body: choice(this.#enclosed()) };
    if (cursor.eat(">")) return { kind: "atomic", body: choice(this.#enclosed()) };
    if (cursor.eat("|")) return choice(this.#enclosed(this.#flags, true));
    if (cursor.eat("(")) return this.#conditional();
    const name = cursor.match(/(?:P?<|')([\p{L}_][\p{L}\d_]*)[>']/uy);
    if (name) return this.#capture(name[1]!);
    const reference = cursor.match(/P=(\w+)\)/y);
    if (reference) return this.#reference(reference[1]!);
    const call = cursor.match(/(?:R|([-+]?\d+)|(?:&|P>)(\w+))\)/y);
    if (call) return { kind: "call", group: this.#group(call[1] ?? call[2] ?? "0") };
    return this.#withFlags();
  }

  #withFlags(): Node {
    const found = this.#cursor.match(/(\^?)([imnsuxJU]*)(?:-([imnsuxJU]*))?([:)])/y);
    if (!found) throw new PatternError("unrecognized character after (? or (?-");
    const [, reset, on, off = "", end] = found;
    const flags = [...new Set((reset ? "" : this.#flags) + on)].filter((flag) => !off.includes(flag)).join("");
    if (end === ":") return choice(this.#enclosed(flags));
    this.#flags = flags;
    return empty;
  }

  #conditional(): Node {
    const test = this.#condition();
    const [yes, no = empty, extra] = this.#enclosed();
    if (extra) throw new PatternError("conditional subpattern contains more than two branches");
    return { kind: "conditional", items: [test, yes!, no] };
  }

  #condition(): Node {
    const cursor = this.#cursor;
    if (cursor.eat("DEFINE)")) return choice([]);
    const label = cursor.match(/[<']?([-+]?\w+)[>']?\)/y);
    if (label) return { kind: "captured", group: this.#group(label[1]!) };
    const test = cursor.sees("?") ? cursor.nested(() => this.#parenthesised()) : empty;
    if (test.kind !== "look") throw new PatternError("assertion expected after (?( or (?(?C)");
    return test;
  }
}
