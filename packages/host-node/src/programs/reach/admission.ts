import { hostAccessOf, hostName, type Process, Refused, type RequestEffect, type Task } from "@x/kernel";

/** A host that a program may not reach. The message says what would allow it. */
export class HostRefused extends Error {}

const maxTold = 10;

/** A running program, with the answers that it has had, each of which holds for as long as it runs. */
export class Caller {
  readonly #process: Process;
  readonly #answers = new Map<string, Promise<void>>();
  readonly #told = new Set<string>();
  readonly #tell: (refusal: string) => void;

  constructor(process: Process, tell: (refusal: string) => void) {
    this.#process = process;
    this.#tell = tell;
  }

  /** Asks the gate, once for each host and port. It rejects with a `HostRefused`. */
  admit(host: string, port: number): Promise<void> {
    if (this.#process.status !== undefined) {
      const explanation = "the program has ended, so nobody can be asked";
      return this.isListed(host, port) ? Promise.resolve() : Promise.reject(this.refuse(host, port, explanation));
    }
    const answer = this.#answers.get(`${host}:${port}`) ?? this.#process.thread(this.#authorize(host, port));
    this.#answers.set(`${host}:${port}`, answer);
    return answer;
  }

  /** Whether a rule allows it, with no question. */
  isListed(host: string, port: number): boolean {
    const forecast = hostAccessOf(this.#process).foresee(connectionTo(host, port));
    return forecast?.action === "allow" && forecast.rule !== undefined;
  }

  /** Refuses for a reason that is not the gate's. `wanted` is what would have to be listed. */
  refuse(host: string, port: number, explanation: string, wanted = host): HostRefused {
    const message = `connecting to ${host}:${port}: ${explanation}`;
    const command = this.#process.name;
    this.#process.recordDenial({ effect: connectionTo(host, port), command, message, explanation, source: "network" });
    return this.#note(message + adviceFor(wanted, port));
  }

  *#authorize(host: string, port: number): Task<void> {
    const effect = connectionTo(host, port);
    const forecast = hostAccessOf(this.#process).foresee(effect);
    // The gate lets through any request that no rule mentions.
    if (forecast?.rule === undefined) throw this.refuse(host, port, "real programs have no network");
    if (forecast.action === "ask" && isMisleading(host))
      throw this.refuse(host, port, "the machine's own services are out of reach");
    try {
      yield* this.#process.authorize(effect);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      throw this.#note(error.denial.message + (forecast.action === "ask" ? adviceFor(host, port) : ""));
    }
  }

  #note(message: string): HostRefused {
    if (this.#told.size < maxTold && !this.#told.has(message)) this.#tell(`${this.#process.name}: ${message}`);
    this.#told.add(message);
    return new HostRefused(message);
  }
}

/** What programs reach directly, since it is the sandbox's own loopback. */
export const ownNames: readonly string[] = ["localhost", ".localhost", "127.0.0.1", "::1", "0.0.0.0", hostName];

/** Asked about one of these, a person would think of the sandbox's loopback, or not know a link-local service's address. */
function isMisleading(host: string): boolean {
  return /^((.*\.)?localhost|127\.0\.0\.1|0\.0\.0\.0|169\.254\.[\d.]+|\[(::.*|fe[89ab].*)\])$/.test(host);
}

function connectionTo(host: string, port: number): RequestEffect {
  return { kind: "request", method: "CONNECT", url: `https://${host}:${port}` };
}

function adviceFor(host: string, port: number): string {
  const isUsual = (port === 80 || port === 443) && !/^\[|^[\d.]+$|^localhost$/.test(host);
  return `; whoever runs nacre can allow it with --allow-host ${isUsual ? host : `${host}:${port}`}`;
}
