import { randomBytes } from "node:crypto";
import { HostError, type HostLine } from "@x/bridge/guest";
import { timeOnClock, timeZone } from "@x/utility";
import { EvalFlags, JSException, JSValueHandle, type QuickJS } from "quickjs-wasi";
import type { Job } from "../job.ts";
import type { Natives } from "../natives.ts";
import { borrowedCalls, requireModest } from "./borrowed.ts";
import { startMachine } from "./machine.ts";
import { type Native, optionalBytes, pureNatives } from "./pure-natives.ts";

/** Thrown from the interrupt handler, it unwinds QuickJS itself, so no `catch` in a script sees it. */
const unwind = Symbol("unwind");
/** With no memory at all, QuickJS cannot make the error that says so. */
const memoryReserve = 2 ** 20;

/** One job, in a QuickJS of its own. */
export class Script {
  readonly #job: Job;
  readonly #host: HostLine;
  readonly #borrowed = borrowedCalls();
  #vm!: QuickJS;
  #library!: JSValueHandle;
  #status: number | undefined;

  constructor(job: Job, host: HostLine) {
    this.#job = job;
    this.#host = host;
  }

  async run(): Promise<number> {
    const { vm, library } = await startMachine(this.#job.memoryBytes, {
      interruptHandler: () => this.#poll(),
      timezoneOffset: (seconds) => this.#minutesBehindUtc(seconds * 1000),
      onUnhandledRejection: (promise, reason, handled) => {
        if (isOutOfMemory(reason)) this.#host.call("exhausted");
        this.#invoke("noteRejection", promise, reason, handled).dispose();
      },
      moduleLoader: {
        normalize: (base, specifier) => this.#invoke("resolveImport", specifier, base).consume(String),
        load: (name) => this.#invoke("loadImport", name).consume(String),
      },
    });
    this.#vm = vm;
    this.#library = library;
    for (const [name, native] of Object.entries(this.#natives())) this.#register(name, native);
    try {
      this.#invoke("start", JSON.stringify(this.#job));
      for (;;) {
        vm.executePendingJobs();
        this.#invoke("turn").dispose();
      }
    } catch (error) {
      if (this.#status !== undefined) return this.#status;
      if (error instanceof HostError) throw error;
      this.#payForMemory();
      if (/out of memory|malloc failed/i.test(String(error))) this.#host.call("exhausted");
      this.#host.print(2, `${error}\n`);
      return 1;
    }
  }

  /** QuickJS calls this every few thousand steps. */
  #poll(): boolean {
    if (this.#status !== undefined) throw unwind;
    this.#payForMemory();
    this.#host.flushStale();
    return false;
  }

  #minutesBehindUtc(time: number): number {
    const [name, isOnClock] = JSON.parse(this.#invoke("zoneQuestion").consume(String));
    const zone = timeZone(String(name));
    return isOnClock ? (timeOnClock(zone, time) - time) / 60_000 : -zone(time).offset / 60;
  }

  #payForMemory(): void {
    const size = this.#vm._getMemory().buffer.byteLength;
    if (size > this.#job.memoryBytes - memoryReserve) this.#host.call("exhausted");
    this.#host.useMemory(size);
  }

  #toHandle(value: unknown): JSValueHandle {
    return value instanceof JSValueHandle ? value : this.#vm.hostToHandle(value);
  }

  #invoke(name: string, ...args: unknown[]): JSValueHandle {
    const vm = this.#vm;
    return vm.withScope((scope) => {
      const handles = args.map((value) => this.#toHandle(value));
      return scope.escape(vm.callFunction(this.#library.getProp(name), vm.undefined, ...handles));
    });
  }

  #register(name: string, native: Native): void {
    const vm = this.#vm;
    // The caller takes a reference of its own, so ours is dropped at the next call.
    let lastResult: JSValueHandle | undefined;
    vm.registerHostCallback(name, (...args) => {
      if (this.#status !== undefined) throw "the process has exited";
      try {
        const result = vm.withScope((scope) => scope.escape(this.#toHandle(native(...args))));
        lastResult?.dispose();
        lastResult = result;
        return result;
      } catch (error) {
        // An `Error` would carry the host's stack, and so its paths, into the script.
        throw error instanceof Error && !(error instanceof JSException) ? error.message : error;
      }
    });
  }

  #natives(): Record<keyof Natives, Native> {
    const vm = this.#vm;
    const flags = (isModule: JSValueHandle): number => (isModule.toBoolean() ? EvalFlags.TYPE_MODULE : 0);
    return {
      request: (name, args, bytes) => this.#request(String(name), JSON.parse(String(args)), optionalBytes(bytes)),
      borrow: (name, args, bytes) => this.#borrow(String(name), String(args), optionalBytes(bytes)),
      print: (descriptor, text) => this.#host.print(descriptor.toNumber(), String(text)),
      evaluate: (code, name, isModule) => vm.evalCode(String(code), String(name), flags(isModule)),
      checkSyntax: (code, name, isModule) => void vm.compile(String(code), String(name), flags(isModule)),
      ...pureNatives,
      randomBytes: (size) => new Uint8Array(randomBytes(Math.min(size.toNumber(), this.#job.memoryBytes))),
      promiseState: (promise) =>
        promise.isPromise ? ["pending", "fulfilled", "rejected"][promise.promiseState] : "pending",
      promiseResult: (promise) =>
        promise.isPromise && new JSValueHandle(vm, vm._getExports().qjs_promise_result(promise.ptr)),
      exit: (status) => {
        this.#status = status.toNumber() & 255;
      },
    };
  }

  #borrow(name: string, request: string, sent: Uint8Array | undefined): ReturnType<Natives["borrow"]> {
    if (!Object.hasOwn(this.#borrowed, name)) throw new Error("invalid call");
    try {
      requireModest(name, request);
      const value: unknown = Reflect.get(this.#borrowed, name)(...JSON.parse(request), sent);
      return value instanceof Uint8Array ? ["{}", value] : [JSON.stringify({ value })];
    } catch (error) {
      const { name: kind, code, message } = error as NodeJS.ErrnoException;
      return [JSON.stringify({ error: { kind, code, message } })];
    }
  }

  #request(name: string, args: unknown, sent: Uint8Array | undefined): ReturnType<Natives["request"]> {
    // These two would let a script outlive its job, in a thread that is kept for the next.
    if (name === "exit" || name === "start" || !Array.isArray(args)) throw new Error("invalid call");
    this.#payForMemory();
    try {
      const { value, bytes } = this.#host.request(name, args, sent);
      return [JSON.stringify({ value }), bytes];
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      return [JSON.stringify({ error: { code: error.code, message: error.message } })];
    }
  }
}

function isOutOfMemory(value: JSValueHandle): boolean {
  return value.isError && value.getProp("message").consume(String) === "out of memory";
}
