import { andThen, type Eventually, isTask, type Task, toTask } from "@x/kernel";
import { Failure, type WalkEntry } from "@x/utility";
import { print } from "./actions.ts";
import { findPrimary } from "./primaries.ts";
import type { Predicate, Search } from "./search.ts";

const binaryOperators: ReadonlySet<string> = new Set(["-a", "-and", "-o", "-or", ","]);

/** Compiles the whole expression, and carries out the options in it. */
export function* compileExpression(search: Search): Task<Predicate> {
  if (search.words.length === 0) return print(search.process.stdout, "\n");
  const expression = yield* new Parser(search).list(undefined);
  if (search.words.length > 0) throw new Failure("you have too many ')'");
  return search.hasAction ? expression : chain([expression, print(search.process.stdout, "\n")], false);
}

/** Each method is given the word before what it is to read, for its messages. */
class Parser {
  readonly #search: Search;
  readonly #words: string[];
  #depth = 0;
  #lastPrimary: string | undefined;

  constructor(search: Search) {
    this.#search = search;
    this.#words = search.words;
  }

  *list(after: string | undefined): Task<Predicate> {
    const parts = [yield* this.#alternatives(after)];
    while (this.#take(",")) parts.push(yield* this.#alternatives(","));
    return chain(parts, undefined);
  }

  *#alternatives(after: string | undefined): Task<Predicate> {
    const parts = [yield* this.#conjunction(after)];
    for (let word = this.#take("-o", "-or"); word; word = this.#take("-o", "-or")) {
      parts.push(yield* this.#conjunction(word));
    }
    return chain(parts, true);
  }

  *#conjunction(after: string | undefined): Task<Predicate> {
    const parts = [yield* this.#operand(after)];
    while (![undefined, ")", ",", "-o", "-or"].includes(this.#words.at(-1))) {
      parts.push(yield* this.#operand(this.#take("-a", "-and")));
    }
    return chain(parts, false);
  }

  *#operand(before: string | undefined): Task<Predicate> {
    let negated = false;
    let after = before;
    for (let word = this.#take("!", "-not"); word; word = this.#take("!", "-not")) {
      negated = !negated;
      after = word;
    }
    const word = this.#words.pop();
    if (word === undefined || word === ")" || binaryOperators.has(word)) throw new Failure(missingOperand(word, after));
    const predicate = word === "(" ? yield* this.#group() : yield* this.#primary(word);
    return negated ? (entry) => andThen(predicate(entry), not) : predicate;
  }

  *#group(): Task<Predicate> {
    this.#search.process.budget.require("maxNesting", ++this.#depth);
    const predicate = yield* this.list("(");
    this.#depth--;
    if (this.#take(")")) return predicate;
    throw new Failure("invalid expression; I was expecting to find a ')' somewhere but did not see one.");
  }

  *#primary(name: string): Task<Predicate> {
    const search = this.#search;
    search.process.budget.charge(4);
    if (!name.startsWith("-") || name === "-") throw new Failure(yield* this.#strayPath(name));
    const primary = findPrimary(name);
    if (!primary) throw new Failure(`unknown predicate \`${name}'`);
    const count = primary.readsOwn ? 0 : primary.parameters.length;
    if (this.#words.length === 0 && count > 0) throw new Failure(`missing argument to \`${name}'`);
    if (this.#words.length < count) throw new Failure(`invalid argument \`${this.#words.at(-1)}' to \`${name}'`);
    const args = this.#words.splice(this.#words.length - count).reverse();
    search.hasAction ||= primary.isAction === true;
    this.#lastPrimary = name;
    return yield* toTask(primary.compile(search, args, name));
  }

  *#strayPath(word: string): Task<string> {
    const { process } = this.#search;
    const message = `paths must precede expression: \`${word}'`;
    if (!this.#lastPrimary || !(yield* process.files.probe(word))) return message;
    return `${message}\n${process.name}: possible unquoted pattern after predicate \`${this.#lastPrimary}'?`;
  }

  #take(...choices: string[]): string | undefined {
    return choices.includes(this.#words.at(-1) ?? "") ? this.#words.pop() : undefined;
  }
}

function not(value: boolean): boolean {
  return !value;
}

function missingOperand(found: string | undefined, after: string | undefined): string {
  if (found !== undefined && found !== ")") {
    return `invalid expression; you have used a binary operator '${found}' with nothing before it.`;
  }
  if (after === "(" && found) return "invalid expression; empty parentheses are not allowed.";
  if (after === "(") {
    return "invalid expression; expected to find a ')' but didn't see one. Perhaps you need an extra predicate after '('";
  }
  return found ? `expected an expression between '${after}' and ')'` : `expected an expression after '${after}'`;
}

/** Evaluates parts in order, until one gives `decisive`. It makes a task only when a part does. */
function chain(parts: readonly Predicate[], decisive: boolean | undefined): Predicate {
  if (parts.length === 1) return parts[0]!;
  return (entry) => {
    let result: Eventually<boolean> = true;
    for (let index = 0; index < parts.length; index++) {
      result = parts[index]!(entry);
      if (typeof result !== "boolean") return resume(result, parts, index + 1, decisive, entry);
      if (result === decisive) break;
    }
    return result;
  };
}

function* resume(
  pending: Task<boolean>,
  parts: readonly Predicate[],
  next: number,
  decisive: boolean | undefined,
  entry: WalkEntry,
): Task<boolean> {
  let result = yield* pending;
  for (let index = next; index < parts.length && result !== decisive; index++) {
    const outcome = parts[index]!(entry);
    result = isTask(outcome) ? yield* outcome : outcome;
  }
  return result;
}
