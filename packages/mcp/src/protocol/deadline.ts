/** What is left to save the call and to answer. */
const marginMs = 10_000;
/** Some clients stop their clock for a question, so a script gets a moment after one, however long that took. */
const afterQuestionMs = 5000;

/** Tells a call that its client will soon give up, though never while the person has a question open in that client. */
export class Deadline {
  readonly #overdue = new AbortController();
  #due: number;
  #timer: NodeJS.Timeout | undefined;

  constructor(timeoutMs: number) {
    this.#due = Date.now() + Math.max(timeoutMs - marginMs, timeoutMs / 2);
    this.#start();
  }

  /** `undefined` for a client that waits for ever. */
  get overdue(): AbortSignal | undefined {
    return this.#due < Infinity ? this.#overdue.signal : undefined;
  }

  async after<T>(question: Promise<T>): Promise<T> {
    this.stop();
    try {
      return await question;
    } finally {
      this.#due = Math.max(this.#due, Date.now() + afterQuestionMs);
      this.#start();
    }
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #start(): void {
    if (this.overdue) this.#timer = setTimeout(() => this.#overdue.abort(), this.#due - Date.now()).unref();
  }
}
