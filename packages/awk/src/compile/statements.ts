import type { Key } from "../runtime/cells.ts";
import { formatValues } from "../runtime/format.ts";
import { Exit, halt, takeTurn } from "../runtime/machine.ts";
import { loopKeys } from "../runtime/sorting.ts";
import { Subscript } from "../runtime/values.ts";
import { type Expression, type Phase, ProgramError, type Statement } from "../syntax/tree.ts";
import { compileWait } from "./calls.ts";
import type { Evaluate, Label } from "./emitter.ts";
import { ExpressionCompiler } from "./expressions.ts";

type Of<Kind> = Statement & { readonly kind: Kind };

/** Turns statements into instructions, and all control flow into jumps. */
export class StatementCompiler extends ExpressionCompiler {
  /** `undefined` inside a function. */
  phase: Phase | undefined;
  readonly nextRecord = this.label();
  #exits: { readonly break?: Label; readonly continue?: Label } = {};

  statement(statement: Statement): void {
    this.position = statement.at;
    switch (statement.kind) {
      case "block":
        for (const inner of statement.body) this.statement(inner);
        break;
      case "expression": {
        const value = this.value(statement.value);
        this.emit(() => void value());
        break;
      }
      case "print":
      case "printf":
        this.#print(statement);
        break;
      case "if":
        this.#if(statement);
        break;
      case "loop":
        this.#loop(statement);
        break;
      case "each":
        this.#each(statement);
        break;
      case "switch":
        this.#switch(statement);
        break;
      case "delete":
        this.#delete(statement.value);
        break;
      case "exit":
        this.#exit(statement.value);
        break;
      case "return":
        this.#return(statement);
        break;
      case "next":
      case "nextfile":
        this.#next(statement);
        break;
      case "break":
      case "continue": {
        const target = this.#exits[statement.kind];
        if (!target) throw new ProgramError(`\`${statement.kind}' is not allowed outside a loop`, statement.at);
        this.jump(target);
      }
    }
  }

  #print(statement: Of<"print" | "printf">): void {
    const { streams } = this.machine;
    const { values, redirection } = statement;
    const target = redirection && this.before(this.text(redirection.target), values);
    const text = statement.kind === "print" ? this.#line(values) : this.#formatted(values, statement.at);
    if (target) this.emit(() => streams.write(redirection.operator, target(), text()));
    else this.emit(() => streams.standard.write(text()));
  }

  #line(values: readonly Expression[]): Evaluate<string> {
    const { machine } = this;
    const { OFS, ORS, OFMT } = machine.variables;
    if (values.length === 0) return () => machine.scanned(machine.record.text) + machine.text(ORS.get());
    const line = this.joined(
      this.inOrder(values, (value) => this.text(value, OFMT)),
      OFS,
    );
    return () => machine.scanned(line()) + machine.text(ORS.get());
  }

  #formatted(values: readonly Expression[], at: number): Evaluate<string> {
    const { machine } = this;
    const [format, ...args] = this.inOrder(values, (value) => this.value(value));
    if (!format) throw new ProgramError("printf: no arguments", at);
    return () =>
      formatValues(
        machine,
        machine.text(format()),
        args.map((argument) => argument()),
      );
  }

  #if({ branches, otherwise }: Of<"if">): void {
    const end = this.label();
    for (const branch of branches) {
      const next = this.label();
      this.position = branch.condition.at;
      this.jumpIf(this.condition(branch.condition), false, next);
      this.statement(branch.body);
      if (otherwise || branch !== branches.at(-1)) this.jump(end);
      this.mark(next);
    }
    if (otherwise) this.statement(otherwise);
    this.mark(end);
  }

  /** Emits a loop's body, and marks where `continue` goes. */
  #body(body: Statement, end: Label): void {
    const { budget } = this.machine;
    const outer = this.#exits;
    const next = this.label();
    this.#exits = { break: end, continue: next };
    this.statement(body);
    this.#exits = outer;
    this.mark(next);
    this.emit(() => (budget.iterate() ? takeTurn() : undefined));
  }

  /** The test comes after the body, so that a round takes one jump. */
  #loop({ setup, condition, step, body, testsFirst, at }: Of<"loop">): void {
    const [test, end] = [this.label(), this.label()];
    if (setup) this.statement(setup);
    const { budget } = this.machine;
    const isLimited = budget.limits.maxAwkRounds < Number.POSITIVE_INFINITY;
    const tally = { rounds: 0 };
    if (isLimited) this.emit(() => void Object.assign(tally, { rounds: 0 }));
    if (testsFirst) this.jump(test);
    const top = this.label();
    if (isLimited) this.emit(() => void budget.require("maxAwkRounds", ++tally.rounds));
    this.#body(body, end);
    if (step) this.statement(step);
    this.mark(test);
    this.position = at;
    if (condition) this.jumpIf(this.condition(condition), true, top);
    else this.jump(top);
    this.mark(end);
  }

  #each(statement: Of<"each">): void {
    const { machine } = this;
    const settings = machine.variables.named("PROCINFO").array();
    const array = this.array(statement.array);
    const keys = compileWait(this, () =>
      loopKeys(machine, array(), machine.text(settings.cells.get("sorted_in")?.get())),
    );
    const remaining = this.keep((): Iterator<Key> => keys().values());
    const variable = this.cell(statement.variable);
    const [top, end] = [this.label(), this.label()];
    this.emit(() => {
      const { done, value: key } = remaining().next();
      return done ? end.address : void variable().set(typeof key === "number" ? new Subscript(key) : key);
    });
    this.#body(statement.body, end);
    this.jump(top);
    this.mark(end);
  }

  #switch({ value, cases, at }: Of<"switch">): void {
    const { machine } = this;
    const names = cases.map(({ label }) => label && `${label.kind} ${label.text} ${label.operands[0]?.text}`);
    if (new Set(names).size < names.length) throw new ProgramError("duplicate case values in switch body", at);
    const subject = this.keep(this.value(value));
    const end = this.label();
    const starts = cases.map(({ label }) => {
      const start = this.label();
      if (label?.kind === "regex") {
        const regex = this.regex(label);
        this.jumpIf(() => regex().test(machine.text(subject()), machine.budget), true, start);
      } else if (label) {
        const constant = this.value(label);
        this.jumpIf(() => machine.compare(subject(), constant()) === 0, true, start);
      }
      return start;
    });
    this.jump(starts[names.indexOf(undefined)] ?? end);
    const outer = this.#exits;
    this.#exits = { ...outer, break: end };
    for (const [index, { body }] of cases.entries()) {
      this.mark(starts[index]!);
      for (const statement of body) this.statement(statement);
    }
    this.#exits = outer;
    this.mark(end);
  }

  #delete(target: Expression): void {
    const [name = target, ...subscripts] = target.operands;
    const array = this.before(this.array(name), subscripts);
    const key = subscripts.length > 0 ? this.key(subscripts) : undefined;
    this.emit(() => void (key ? array().delete(key()) : array().clear()));
  }

  #exit(value: Expression | undefined): void {
    const status = value && this.number(value);
    this.emit(() => {
      if (status) this.machine.status = status() & 0xff;
      throw new Exit();
    });
  }

  #return({ value, at }: Of<"exit" | "return">): void {
    if (this.phase) throw new ProgramError("`return' used outside function context", at);
    const { machine } = this;
    const result = value && this.value(value);
    this.emit(() => machine.leave(result?.()));
  }

  #next({ kind, at }: Statement): void {
    const { machine, phase, nextRecord } = this;
    if (phase && phase !== "main" && !(phase === "BEGINFILE" && kind === "nextfile")) {
      throw new ProgramError(`\`${kind}' used in ${phase} action`, at);
    }
    this.emit(() => {
      machine.unwind(kind);
      if (kind === "nextfile") machine.input.skipFile();
      return machine.phase === "main" ? nextRecord.address : halt;
    });
  }
}
