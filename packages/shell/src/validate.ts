import { isOptionName } from "@x/interpreter";
import { defaultLimits } from "@x/kernel";
import { optionsChecker, z } from "@x/schema";
import type { RunOptions, ShellOptions } from "./options.ts";

type Schema = z.ZodMiniType;
type Fields = Readonly<Record<PropertyKey, unknown>>;

/** Checks a value by its shape, so that it may come from another realm or another copy of a package. */
function shaped(expected: string, test: (value: Fields) => boolean): Schema {
  return z.custom((value) => value !== null && value !== undefined && test(value as Fields), `expected ${expected}`);
}

const isFunction = (value: unknown): boolean => typeof value === "function";
const isBytes = (value: unknown): boolean =>
  ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === "Uint8Array";
const isData = (value: unknown): boolean => typeof value === "string" || isBytes(value);
const isContent = (value: unknown): boolean => isData(value) || isFunction(value);

const fileSystemMethods = ["stat", "list", "readLink", "open", "create", "link", "remove", "rename", "setAttributes"];

const callback = (): Schema => shaped("a function", isFunction);
const signal = (): Schema => shaped("an AbortSignal", (value) => isFunction(value.addEventListener));
const text = (): z.ZodMiniString =>
  z.string().check(z.refine((value) => !value.includes("\0"), "must not contain a NUL character"));
const environment = (): Schema => z.record(z.string().check(z.regex(/^[^=\0]+$/)), text());
const limit = (): Schema =>
  shaped("a number that is not negative, or Infinity", (value) => typeof value === "number" && value >= 0);

function files(): Schema {
  const file = z.pipe(
    z.transform((value) => (isContent(value) || typeof value !== "object" ? { content: value } : value)),
    z.strictObject({
      content: shaped("text, bytes or a function", isContent),
      mode: z.optional(z.int().check(z.gte(0), z.lte(0o7777))),
      mtime: z.optional(z.date()),
    }),
  );
  return z.record(z.string().check(z.regex(/^[^\0]+$/)), file);
}

function limits(): Schema {
  const amount = z.optional(limit());
  return z.pipe(
    z.transform((value) => (value === "strict" ? {} : value)),
    z.strictObject(Object.fromEntries(Object.keys(defaultLimits).map((name) => [name, amount]))),
  );
}

function commands(): Schema {
  const isCommand = ({ name, run, load }: Fields): boolean =>
    typeof name === "string" && /^[^/\0]+$/.test(name) && isFunction(run ?? load);
  return z.array(shaped("a command with a name that has no slash, such as defineCommand returns", isCommand));
}

function transforms(): Schema {
  const transform = shaped(
    "a transform with a name and apply",
    ({ name, apply }) => typeof name === "string" && isFunction(apply),
  );
  const areDistinct = (list: unknown[]): boolean =>
    new Set(list.map((step) => (step as Fields)?.name)).size === list.length;
  return z.array(transform).check(z.refine(areDistinct, "two have the same name"));
}

function network(): Schema {
  const methods = z.array(z.string().check(z.regex(/^[A-Za-z]+$/)));
  const allowedUrl = z.pipe(
    z.transform((value) => (typeof value === "string" ? { prefix: value } : value)),
    z.strictObject({
      prefix: z.string(),
      methods: z.optional(methods),
      headers: z.optional(z.record(z.string(), z.string())),
    }),
  );
  return z.partial(
    z.strictObject({
      allow: z.array(allowedUrl),
      hosts: z.array(z.string()),
      methods,
      fullAccess: z.boolean(),
      timeoutMs: limit(),
      maxResponseBytes: limit(),
      fetch: callback(),
      loopback: callback(),
    }),
  );
}

function trace(): Schema {
  return z.pipe(
    z.transform((value) => (typeof value === "boolean" || isFunction(value) ? {} : value)),
    z.partial(z.strictObject({ onEvent: callback(), capacity: z.int().check(z.gte(0)), secrets: z.array(z.string()) })),
  );
}

const checkShellOptions = optionsChecker<ShellOptions>({
  files,
  fs: () => shaped("a FileSystem", (value) => fileSystemMethods.every((name) => isFunction(value[name]))),
  cwd: () => text().check(z.startsWith("/", "expected an absolute path")),
  env: environment,
  umask: () => z.int().check(z.gte(0), z.lte(0o777)),
  limits,
  interrupt: callback,
  permit: z.unknown,
  commands,
  network,
  host: () =>
    z.object({ commands: z.optional(commands()), commandAt: z.optional(callback()), hint: z.optional(callback()) }),
  trace,
  transforms,
  keepOptions: z.boolean,
  interactive: z.boolean,
});

const checkRunOptions = optionsChecker<RunOptions>({
  stdin: () =>
    shaped("text, bytes or an async iterable", (value) => isData(value) || isFunction(value[Symbol.asyncIterator])),
  env: environment,
  cwd: () => text().check(z.minLength(1)),
  args: () => z.array(text()),
  set: () => z.record(z.string().check(z.refine(isOptionName)), z.boolean()),
  name: text,
  file: text,
  signal,
  detach: signal,
  timeoutMs: limit,
  interrupt: callback,
  onStdout: callback,
  onStderr: callback,
  capture: z.boolean,
});

/** The policy is left to `@x/permit`. */
export function validateShellOptions(caller: string, options: unknown): void {
  checkShellOptions(caller, options);
}

export function validateRun(script: unknown, options: unknown): void {
  if (typeof script !== "string") validateTranslated(script);
  checkRunOptions("run", options);
}

const paths = (): Schema => z.array(text().check(z.minLength(1)));
const contents = (): Schema =>
  shaped("a ContentStore", (value) => ["missing", "put", "get"].every((name) => isFunction(value[name])));
const reviewCheckers = {
  apply: optionsChecker({ paths, id: z.string, force: z.boolean }),
  discard: optionsChecker({ paths }),
  snapshot: optionsChecker({ contents, without: paths }),
};

export function validateReview(method: keyof typeof reviewCheckers, options: unknown): void {
  reviewCheckers[method](method, options);
}

export function validateRestore(snapshot: unknown, options: unknown): void {
  if (!isBytes(snapshot)) throw new TypeError("restore: expected the snapshot as bytes");
  reviewCheckers.snapshot("restore", options);
}

export function validateFileContent(content: unknown): void {
  if (!isData(content)) throw new TypeError("writeFile: expected the content as text or bytes");
}

function validateTranslated(script: unknown): void {
  const { format, source, lines, main } = (script ?? {}) as Fields;
  if (!isFunction(main)) throw new TypeError(`run: expected the script as a string, received ${typeof script}`);
  if (format !== 1 || typeof source !== "string" || !Array.isArray(lines))
    throw new TypeError("run: this module was translated for another version; translate its source again");
}
