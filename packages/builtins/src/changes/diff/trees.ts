import { quotePath } from "@x/diff";
import {
  attempt,
  call,
  compareText,
  joinPath,
  nameOf,
  type Process,
  type Stat,
  SystemError,
  type Task,
} from "@x/kernel";
import type { Glob } from "@x/pattern";
import { Failure, warn } from "@x/utility";
import { describeType } from "../../files/describe.ts";
import { isSameFile } from "../../files/names.ts";
import { Contents, type Operand } from "./contents.ts";
import type { DiffOptions } from "./options.ts";

/** Two directories that are being compared, and the pairs above them. */
interface Parent {
  readonly operands: readonly [Operand, Operand];
  readonly parent: Parent | undefined;
}

/** Pairs off files and directories, and hands each pair of files to `Contents`. Every method returns an exit status. */
export class Trees {
  readonly #process: Process;
  readonly #options: DiffOptions;
  readonly #contents: Contents;
  readonly #excluded: readonly Glob[];
  readonly #command: string;

  /** `command` is the command line without its operands. */
  constructor(process: Process, options: DiffOptions, excluded: readonly Glob[], command: string) {
    this.#process = process;
    this.#options = options;
    this.#contents = new Contents(process, options);
    this.#excluded = excluded;
    this.#command = command;
  }

  /** `listed` tells which of the two the parents' listings had. */
  *compare(names: readonly [string, string], parent?: Parent, listed = [true, true]): Task<number> {
    const { newFile, newFirstFile } = this.#options;
    const stats = [
      listed[0] ? yield* this.#stat(names[0]) : undefined,
      listed[1] ? yield* this.#stat(names[1]) : undefined,
    ];
    const operands: Operand[] = [];
    for (const [index, stat] of stats.entries()) {
      const name = names[index]!;
      const mayBeAbsent = !parent && (newFile || (newFirstFile && index === 0));
      if (!(stat instanceof SystemError)) operands.push({ name, stat });
      else if (mayBeAbsent && stat.code === "ENOENT" && !(stats[1 - index] instanceof SystemError)) {
        operands.push({ name, stat: undefined });
      } else yield* warn(this.#process, `${name}: ${stat.message}`);
    }
    if (operands.length < 2) return 2;
    try {
      return yield* this.#compareOperands(operands[0]!, operands[1]!, parent);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      yield* warn(this.#process, error.message);
      return 2;
    }
  }

  *#stat(name: string): Task<Stat | SystemError> {
    const { files, stdin } = this.#process;
    if (name !== "-") return yield* attempt(this.#options.noDereference ? files.lstat(name) : files.stat(name));
    return yield* attempt(stdin.stat());
  }

  *#say(message: string, status: number): Task<number> {
    yield* this.#process.stdout.write(`${message}\n`);
    return status;
  }

  *#compareOperands(first: Operand, second: Operand, parent: Parent | undefined): Task<number> {
    const { recursive, labels, reportsIdentical } = this.#options;
    const left = first.stat ?? second.stat!;
    const right = second.stat ?? left;
    if (left.type === "directory" && right.type === "directory") {
      if (!parent || recursive) return yield* call(this.#compareDirectories({ operands: [first, second], parent }));
      return yield* this.#say(`Common subdirectories: ${first.name} and ${second.name}`, 0);
    }
    if (!parent && (left.type === "directory" || right.type === "directory")) {
      if (first.name === "-" || second.name === "-") throw new Failure("cannot compare '-' to a directory");
      const names: [string, string] =
        left.type === "directory"
          ? [joinPath(first.name, nameOf(second.name)), second.name]
          : [first.name, joinPath(second.name, nameOf(first.name))];
      return yield* this.compare(names, { operands: [first, second], parent: undefined });
    }

    const [one = first.name, other = second.name] = labels;
    const isInTree = parent?.operands.every(({ stat }) => !stat || stat.type === "directory") === true;
    let status: number;
    if (first.stat?.type === "symlink" && second.stat?.type === "symlink") {
      const { files } = this.#process;
      status = Number((yield* files.readLink(first.name)) !== (yield* files.readLink(second.name)));
      if (status > 0) yield* this.#say(`Symbolic links ${first.name} and ${second.name} differ`, 1);
    } else if (
      [left, right].some(({ type }) => (isInTree ? type !== "file" : type === "symlink" || type === "directory"))
    ) {
      return yield* this.#say(
        `File ${one} is a ${describeType(left)} while file ${other} is a ${describeType(right)}`,
        1,
      );
    } else {
      const banner = isInTree
        ? `${this.#command} ${labels[0] ?? quotePath(one, "gnu")} ${labels[1] ?? quotePath(other, "gnu")}\n`
        : "";
      status = yield* this.#contents.compare(first, second, banner);
    }
    return status === 0 && reportsIdentical ? yield* this.#say(`Files ${one} and ${other} are identical`, 0) : status;
  }

  /** A directory's names, by the key under which they are paired. */
  *#list({ name, stat }: Operand): Task<Map<string, string>> {
    const { files, budget } = this.#process;
    const entries = stat ? yield* attempt(files.list(name)) : [];
    if (entries instanceof SystemError) throw new Failure(`${name}: ${entries.message}`);
    const names = new Map<string, string>();
    for (const entry of entries) {
      if (this.#excluded.some((glob) => glob.matches(entry.name, budget))) continue;
      const key = this.#options.ignoresNameCase ? entry.name.toLowerCase() : entry.name;
      names.set(names.has(key) ? `${key}\0${entry.name}` : key, entry.name);
    }
    return names;
  }

  *#compareDirectories(pair: Parent): Task<number> {
    const { newFile, newFirstFile, startingFile } = this.#options;
    const [first, second] = pair.operands;
    const loops = pair.operands.every(({ stat }, index) => {
      let above = pair.parent;
      while (above && !isSameFile(stat, above.operands[index]!.stat)) above = above.parent;
      return !stat || above !== undefined;
    });
    if (loops) throw new Failure(`${(first.stat ? first : second).name}: recursive directory loop`);

    const lefts = yield* this.#list(first);
    const rights = yield* this.#list(second);
    let status = 0;
    for (const key of [...new Set([...lefts.keys(), ...rights.keys()])].sort(compareText)) {
      if (!pair.parent && startingFile && compareText(key, startingFile) < 0) continue;
      const left = lefts.get(key);
      const right = rights.get(key);
      const isPaired = (left && right) || newFile || (newFirstFile && right);
      const names = [joinPath(first.name, left ?? right!), joinPath(second.name, right ?? left!)] as const;
      const result = isPaired
        ? yield* this.compare(names, pair, [left !== undefined, right !== undefined])
        : yield* this.#say(`Only in ${(left ? first : second).name}: ${left ?? right}`, 1);
      status = Math.max(status, result);
    }
    return status;
  }
}
