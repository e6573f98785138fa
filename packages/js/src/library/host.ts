import type { Borrowed } from "../borrowed.ts";
import type { Natives } from "../natives.ts";

/** The parameter of the function that the bundle is wrapped in. */
declare const natives: Natives;

export const native: Natives = natives;

export interface Reply<T> {
  readonly value: T;
  readonly bytes: Uint8Array;
  readonly error?: { readonly code: string; readonly message: string };
}

/** Asks the host, and waits. A failure is in the reply. */
export function ask<T = void>(name: string, args: readonly unknown[], sent?: Uint8Array): Reply<T> {
  const [reply, bytes = new Uint8Array()] = native.request(name, JSON.stringify(args), sent);
  return { ...JSON.parse(reply), bytes };
}

export function borrow<Name extends keyof Borrowed>(
  name: Name,
  ...args: Parameters<Borrowed[Name]>
): ReturnType<Borrowed[Name]> {
  const sent = args.at(-1) instanceof Uint8Array ? (args.pop() as Uint8Array) : undefined;
  const [reply, bytes] = native.borrow(name, JSON.stringify(args), sent);
  const { value = bytes, error } = JSON.parse(reply);
  if (!error) return value;
  const failure = new (error.kind === "RangeError" ? RangeError : TypeError)(error.message);
  throw error.code ? withCode(failure, error.code) : failure;
}

const errorNumbers: Readonly<Record<string, number>> = {
  EPERM: 1,
  ENOENT: 2,
  EBADF: 9,
  EACCES: 13,
  EEXIST: 17,
  ENOTDIR: 20,
  EISDIR: 21,
  EINVAL: 22,
  EROFS: 30,
  ENOTEMPTY: 39,
};

const wordings: Readonly<Record<string, string>> = {
  EEXIST: "file already exists",
  EISDIR: "illegal operation on a directory",
};

/** An error as Node words it: `ENOENT: no such file or directory, open 'a'`. */
export function systemError(code: string, message: string, syscall: string, path?: string, dest?: string): Error {
  const cause = wordings[code] ?? message.charAt(0).toLowerCase() + message.slice(1);
  const subject = (path === undefined ? "" : ` '${path}'`) + (dest === undefined ? "" : ` -> '${dest}'`);
  const fields = { errno: -(errorNumbers[code] ?? 5), code, syscall, ...(path && { path }), ...(dest && { dest }) };
  return Object.assign(new Error(`${code}: ${cause}, ${syscall}${subject}`), fields);
}

export function orThrow<T>(reply: Reply<T>, syscall: string, path?: string, dest?: string): Reply<T> {
  if (reply.error) throw systemError(reply.error.code, reply.error.message, syscall, path, dest);
  return reply;
}

export function withCode<E extends Error>(error: E, code: string): E {
  return Object.assign(error, { code });
}

/** Refuses the options that are not implemented, since to ignore one would give a wrong answer. */
export function refuseOptions(caller: string, options: object, names: readonly string[]): void {
  const given = names.find((name) => Reflect.get(options, name));
  if (given) throw withCode(new Error(`${caller}: the option ${given} is not supported`), "ERR_NOT_SUPPORTED");
}
