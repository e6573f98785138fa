import { awaited, startTask, type Task } from "@x/kernel";

/** One question to the storage. It is put once, whether ahead of time or when its answer is needed. */
export class Request<T> {
  readonly #ask: () => Task<T>;
  readonly #heard: ((value: T) => void) | undefined;
  #answer: { readonly value: T } | undefined;
  #underWay: Promise<void> | undefined;
  #isAsked = false;

  constructor(ask: () => Task<T>, heard?: (value: T) => void) {
    this.#ask = ask;
    this.#heard = heard;
  }

  get answer(): { readonly value: T } | undefined {
    return this.#answer;
  }

  get isAsked(): boolean {
    return this.#isAsked;
  }

  /** It is not to be put ahead of time after all. */
  withdraw(): void {
    this.#isAsked = true;
  }

  /** A question that failed ahead of time is put again, so that its error reaches the one who needs it. */
  *get(): Task<T> {
    if (this.#underWay) yield* awaited(this.#underWay);
    this.#isAsked = true;
    return (this.#answer ?? this.#hear(yield* this.#ask())).value;
  }

  /** Gives a promise, which never rejects, if the answer is still to come. */
  start(): Promise<void> | undefined {
    if (this.#isAsked) return undefined;
    this.#isAsked = true;
    try {
      const answer = startTask(this.#ask());
      if (!(answer instanceof Promise)) return void this.#hear(answer);
      const end = (): void => {
        this.#underWay = undefined;
      };
      this.#underWay = answer.then((value) => this.#hear(value)).then(end, end);
    } catch {
      // `get` asks again.
    }
    return this.#underWay;
  }

  #hear(value: T): { readonly value: T } {
    if (this.#answer) return this.#answer;
    this.#answer = { value };
    this.#heard?.(value);
    return this.#answer;
  }
}

/** Puts questions ahead of time and in order, with a bound on how many are under way. */
export class Queue {
  #waiting: (Pick<Request<unknown>, "start"> | undefined)[] = [];
  #next = 0;
  #free: number;

  constructor(width: number) {
    this.#free = width;
  }

  ask<T>(request: Request<T>): Request<T> {
    this.#waiting.push(request);
    this.#advance();
    return request;
  }

  clear(): void {
    this.#waiting = [];
    this.#next = 0;
  }

  #advance(): void {
    while (this.#free > 0 && this.#next < this.#waiting.length) {
      this.#free--;
      const request = this.#waiting[this.#next]!;
      this.#waiting[this.#next++] = undefined;
      const underWay = request.start();
      if (underWay) void underWay.then(this.#onEnd);
      else this.#free++;
    }
    if (this.#next === this.#waiting.length) this.clear();
  }

  readonly #onEnd = (): void => {
    this.#free++;
    this.#advance();
  };
}
