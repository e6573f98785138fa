import { joinPath, normalizePath } from "@x/kernel";
import type { Node } from "@x/parser";
import type { Beneath, Disk, Foreseen, ForeseenFile, Scene } from "./scene.ts";
import type { State } from "./state.ts";
import { anyWord, textOf, type Value } from "./values.ts";
import { isInert, steersCommands } from "./variables.ts";

/** A command in a script, or another part that has effects, such as the redirections of a loop. */
export interface Step {
  readonly node: Node;
  readonly line: number;
  /** Empty if it is no command. */
  readonly argv: readonly Value[];
  /** Whether every run of the script gets here. */
  readonly certain: boolean;
  /** Whether a function or an alias may have its name. */
  readonly shadowed: boolean;
  readonly effects: Foreseen[];
}

/** What only the one who follows the script can do for a scene. */
export type Director = Pick<Scene, "runs" | "interprets" | "input">;

/** Stands for the name of any process substitution. */
export const substitutedPipe = "/dev/fd/63";

const emptyStreams = ["/dev/null", substitutedPipe];
const outputStreams = [...emptyStreams, "/dev/stdout", "/dev/stderr"];

function without(streams: readonly string[], file: Value): Value {
  return { ...file, choices: file.choices?.filter((name) => !streams.includes(name)) };
}

/** Records a step's effects, with their paths resolved. */
export class StepScene implements Scene {
  readonly #effects: Foreseen[];
  readonly #state: State;
  readonly #disk: Disk | undefined;
  readonly #direct: (state: State) => Director;

  constructor(effects: Foreseen[], state: State, disk: Disk | undefined, direct: (state: State) => Director) {
    this.#effects = effects;
    this.#state = state;
    this.#disk = disk;
    this.#direct = direct;
  }

  reads(file: Value, listing?: readonly Value[] | true): void {
    // Standard input is a file to a command that would search it if it were a directory.
    const streams = listing ? emptyStreams : [...emptyStreams, "/dev/stdin"];
    const { cwd } = this.#state;
    const words = listing === true ? undefined : listing?.map(textOf);
    const isListed = words && cwd !== undefined && !words.includes(undefined);
    this.#touch(
      "read",
      without(streams, file),
      (name) => listing && (isListed ? { listing: { argv: [...words, name] as string[], cwd } } : {}),
    );
  }

  lists(file: Value): void {
    this.#touch("list", without(emptyStreams, file), () => undefined);
  }

  writes(file: Value, isTree = false): void {
    this.#touch("write", file, () => (isTree ? {} : undefined));
  }

  printsTo(file: Value): void {
    this.writes(without(outputStreams, file));
  }

  usesRepository(shown?: readonly string[]): void {
    this.#effects.push({ kind: "repository", directory: this.#resolve("."), shown });
  }

  doubts(why: string): void {
    this.#effects.push({ kind: "doubt", why });
  }

  cautions(why: string): void {
    this.#effects.push({ kind: "caution", why });
  }

  runs(argv: readonly Value[], where?: "here" | "perhaps"): void {
    this.#direct(this.#state).runs(argv, where);
  }

  interprets(text: string | undefined, where?: "here"): void {
    this.#direct(this.#state).interprets(text, where);
  }

  input(): string | undefined {
    return this.#direct(this.#state).input();
  }

  assigns(name: string, value = anyWord(`$${name}`)): void {
    this.exports(name, value);
    this.#state.variables.set(name, { ...value, isMany: false });
  }

  exports(name: string, value: Value): void {
    if (isInert(name, value)) return;
    if (steersCommands(name)) this.doubts(`${name} changes what commands do`);
    else this.cautions(`${name} may change what a program does`);
  }

  /** `cd` drops `..` by the text and the system by the disk, so it is followed only where the two agree. */
  enters(directory: Value): void {
    const name = textOf(directory);
    const { cwd } = this.#state;
    const real = name ? this.#resolve(name) : undefined;
    const path = real === undefined ? undefined : normalizePath(name!, cwd);
    const disk = this.#disk;
    const isSure = path !== undefined && (!disk || (disk.realPath(path) === real && disk.isDirectory(real)));
    this.lists(directory);
    this.#state.moveTo(isSure ? path : undefined);
  }

  within(directory: Value): Scene {
    const [name, state] = [textOf(directory), this.#state.fork()];
    this.lists(directory);
    state.moveTo(name ? this.#resolve(name) : undefined);
    return new StepScene(this.#effects, state, this.#disk, this.#direct);
  }

  #touch(
    access: ForeseenFile["access"],
    { written, choices }: Value,
    beneath: (name: string) => Beneath | undefined,
  ): void {
    if (!choices) this.#effects.push({ kind: "file", access, written });
    for (const name of choices ?? [])
      this.#effects.push({ kind: "file", access, written, path: this.#resolve(name), beneath: beneath(name) });
  }

  #resolve(name: string): string | undefined {
    const { cwd } = this.#state;
    const path = name.startsWith("/") ? name : cwd === undefined ? undefined : joinPath(cwd, name);
    return path && (this.#disk?.realPath(path) ?? normalizePath(path));
  }
}
