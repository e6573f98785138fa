/** A call of one of nacre's tools. */
export interface Call {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
}

/** What the model learns from one request. */
export interface Hearing {
  /** The names of the tools that it is offered. A request without any is a chore, such as making up a title. */
  readonly tools: readonly string[];
  /** What its last call gave. */
  readonly result: string;
}

/** How to start a client so that it speaks to nothing but the scripted model. */
export interface Start {
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** By their paths in the scratch home. They hold the person's rule that `touch` is asked about. */
  readonly files: Readonly<Record<string, string>>;
}

export interface Place {
  readonly modules: string;
  readonly project: string;
  /** The scripted model's. */
  readonly url: string;
  readonly prompt: string;
}

/** A coding agent under trial. `Request` is the body that it sends to its model. */
export interface Subject<Request = never> {
  readonly name: string;
  /** Its maker's package, at the version whose settings have been read. */
  readonly package: string;
  /** The tools of its own that `nacre init` must have switched off. */
  readonly ownTools: readonly string[];
  readonly writes: "staged" | "direct";
  start(place: Place): Start;
  hear(request: Request): Hearing;
  /** The events of the model's answer: a call or, without one, its last word. */
  say(call: Call | undefined, id: string): readonly unknown[];
}

export const dummyKey = "a-dummy-key";
