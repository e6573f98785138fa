import { sizeOf } from "../runtime/cells.ts";
import type { Instruction, Machine } from "../runtime/machine.ts";
import { type Expression, tallestExpression } from "../syntax/tree.ts";

/** A closure that gives a result at once. Whatever it depends on that could wait has been emitted before it. */
export type Evaluate<T> = () => T;

export interface Label {
  address: number;
}

const waitingBuiltins = new Set(["system", "close", "fflush", "asort", "asorti"]);

/** Appends instructions to a machine's code. */
export class Emitter {
  readonly machine: Machine;
  /** The offset in the source that instructions are now being made for. */
  position = 0;
  #temporaries = 0;
  readonly #waits = new Map<Expression, boolean>();

  constructor(machine: Machine) {
    this.machine = machine;
  }

  get address(): number {
    return this.machine.code.length;
  }

  emit(instruction: Instruction): void {
    this.machine.code.push(instruction);
    this.machine.positions.push(this.position);
  }

  label(): Label {
    return { address: this.address };
  }

  /** Makes a label stand for the next instruction. */
  mark(label: Label): void {
    label.address = this.address;
  }

  jump(target: Label): void {
    this.emit(() => target.address);
  }

  jumpIf(condition: Evaluate<boolean>, expected: boolean, target: Label): void {
    this.emit(() => (condition() === expected ? target.address : undefined));
  }

  /** No temporary outlives its function, or its rule. */
  resetTemporaries(): void {
    this.#temporaries = 0;
  }

  /** A slot in the frame of the running function. */
  temporary<T>(): { readonly load: Evaluate<T>; readonly store: (value: T) => undefined } {
    const { machine } = this;
    const index = this.#temporaries++;
    return {
      load: () => machine.frame.temporaries[index] as T,
      store: (value) => {
        const { temporaries } = machine.frame;
        const growth = sizeOf(value) - sizeOf(temporaries[index]);
        if (growth !== 0) machine.process.hold(growth);
        temporaries[index] = value;
      },
    };
  }

  /** Evaluates at this point of the code, and gives the result later. */
  keep<T>(evaluate: Evaluate<T>): Evaluate<T> {
    const { load, store } = this.temporary<T>();
    this.emit(() => store(evaluate()));
    return load;
  }

  /** Keeps the order of evaluation where a later operand will emit instructions of its own. */
  before<T>(evaluate: Evaluate<T>, later: readonly (Expression | undefined)[]): Evaluate<T> {
    return later.some((expression) => expression && this.waits(expression)) ? this.keep(evaluate) : evaluate;
  }

  /** Compiles operands that are evaluated from left to right. */
  inOrder<T>(
    operands: readonly Expression[],
    compile: (operand: Expression, index: number) => Evaluate<T>,
  ): Evaluate<T>[] {
    const lastWaiting = operands.findLastIndex((operand) => this.waits(operand));
    return operands.map((operand, index) =>
      index < lastWaiting ? this.keep(compile(operand, index)) : compile(operand, index),
    );
  }

  /** Whether an expression holds input, a command or a call, and so needs instructions. Also bounds its height. */
  waits(expression: Expression, depth = 0): boolean {
    const known = this.#waits.get(expression);
    if (known !== undefined) return known;
    if (depth > tallestExpression) this.machine.budget.exceed("maxNesting");
    const { kind, text, operands } = expression;
    let waits = kind === "call" || kind === "getline" || (kind === "builtin" && waitingBuiltins.has(text));
    for (const operand of operands) waits = this.waits(operand, depth + 1) || waits;
    this.#waits.set(expression, waits);
    return waits;
  }
}
