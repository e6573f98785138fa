import * as z from "./zod.ts";

export type Action = "allow" | "ask" | "deny";

export type Match =
  /** A command, by the name of what will run, however the script spelt it. */
  | { readonly kind: "cmd-name"; readonly name: string }
  /** A file, by its absolute path with links resolved. In the glob, `**` stands for any number of names. */
  | { readonly kind: "path"; readonly access: "read" | "write"; readonly glob: string };

export interface Rule {
  readonly action: Action;
  readonly match: Match;
  /** Shown to whoever is refused. */
  readonly reason?: string;
}

export interface Policy {
  /** For utilities and real programs that no rule matches. Builtins and files are allowed unless a rule matches. */
  readonly default: Action;
  readonly rules: readonly Rule[];
}

const action = z.enum(["allow", "ask", "deny"]);
const name = z.string().check(z.regex(/^[^/\s]+$/, "expected the name of a command, without a path or arguments"));
const glob = z
  .string()
  .check(
    z.regex(/^(\/|\*\*(\/|$))/, "expected a glob that starts with / or **/"),
    z.regex(/^(?!.*(?<!\\)\{)/s, "braces are not expanded; write a rule for each path, or \\{ for the character"),
    z.regex(/^(?!.*\/\.\.?(\/|$))/s, "a resolved path never holds . or .."),
  );

const match = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({ kind: z.literal("cmd-name"), name }),
    z.strictObject({ kind: z.literal("path"), access: z.enum(["read", "write"]), glob }),
  ],
  "expected a match of a supported kind: cmd-name or path",
);

const policy: z.ZodMiniType<Policy> = z.strictObject({
  default: action,
  rules: z.array(z.strictObject({ action, match, reason: z.optional(z.string()) })),
});

/** Returns a checked copy, or throws a `TypeError` that names the field. */
export function parsePolicy(value: unknown): Policy {
  const { data, error } = policy.safeParse(value, { error: z.english().localeError });
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => `${z.toDotPath(["permit", ...path])}: ${message}`);
  throw new TypeError(faults.join("; "), { cause: error });
}
