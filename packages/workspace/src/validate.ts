import type { ApplyOptions } from "@x/review";
import { optionsChecker, z } from "@x/schema";
import type { WorkspaceOptions } from "./options.ts";
import type { DiscardOptions, ReviewOptions } from "./reviewer.ts";
import type { UndoRequest } from "./undo/calls.ts";

type Schema = z.ZodMiniType;

const texts = (): Schema => z.array(z.string());
const writes = (): Schema => z.enum(["staged", "direct", "refused"]);
/** What `createShell`, the permit or the host checks when it is passed on. */
const passed = z.unknown;

/** A misspelt option must not pass for one that is in force. */
export const checkWorkspaceOptions = optionsChecker<WorkspaceOptions>({
  root: () => z.union([z.string(), z.literal(null)]),
  mountAt: z.string,
  mounts: () => z.array(z.strictObject({ point: z.string(), host: z.string(), writes: z.optional(writes()) })),
  writes,
  sandbox: z.boolean,
  approvePrograms: z.boolean,
  protect: () => z.partial(z.strictObject({ blocklist: texts(), unblock: texts(), files: texts(), rules: passed() })),
  undo: () => z.union([z.literal(false), z.partial(z.strictObject({ maxBytes: passed(), maxDays: passed() }))]),
  purpose: () => z.enum(["many-calls", "one-call", "apply", "plan"]),
  session: passed,
  onWarning: passed,
  files: passed,
  limits: passed,
  programs: passed,
  network: passed,
  policy: passed,
  prompter: passed,
  cwd: passed,
  env: passed,
  umask: passed,
  commands: passed,
  trace: passed,
  interactive: passed,
  host: passed,
});

const choice = { call: z.string, since: z.string };

/** Without `paths`, each of these would reach every change. */
export const checkRequest = {
  review: optionsChecker<ReviewOptions>({
    ...choice,
    paths: texts,
    forModel: z.boolean,
    all: z.boolean,
    binding: z.boolean,
  }),
  apply: optionsChecker<ApplyOptions>({ paths: texts, id: z.string, force: z.boolean }),
  discard: optionsChecker<DiscardOptions>({ ...choice, paths: texts }),
  undo: optionsChecker<UndoRequest>({ ...choice, skip: texts }),
  redo: optionsChecker<Pick<UndoRequest, "skip">>({ skip: texts }),
};
