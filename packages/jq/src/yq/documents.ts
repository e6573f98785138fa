import { just, type Task } from "@x/kernel";
import type { Inputs } from "../engine/library.ts";
import type { Value } from "../values/value.ts";
import type { Position } from "./dialect.ts";
import type { Document } from "./formats/format.ts";

export interface Located extends Document {
  readonly file: number;
  readonly document: number;
}

/** The documents of all the files, and which of them is being worked on. */
export class Documents implements Inputs, Position {
  readonly lineNumber = 0;
  all: readonly Located[] = [];
  current: Located = { value: null, file: 0, document: 0 };
  readonly #files: readonly string[];
  #taken = 0;

  constructor(files: readonly string[]) {
    this.#files = files;
  }

  get fileName(): string {
    return this.#files[this.current.file]!;
  }

  get count(): number {
    return this.all.length;
  }

  visit(index: number): Value {
    this.current = this.all[index]!;
    return this.current.value;
  }

  next(): Task<Value | undefined> {
    return just(this.#taken < this.count ? this.visit(this.#taken++) : undefined);
  }
}
