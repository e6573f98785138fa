import { parseHostPattern } from "@x/pattern";
import { check, z } from "@x/schema";
import type { Match, Policy, Rule } from "./policy.ts";

/** The schemas are made on first use, since most shells have no policy. */
export function makeSchemas(): { readonly match: z.ZodMiniType; readonly policy: z.ZodMiniType } {
  const action = z.enum(["allow", "ask", "deny"]);
  const nameRule = "expected the name of a command, without a path or arguments";
  const name = z.string().check(z.regex(/^[^/\s\x00-\x1f\u200b-\u200f]+$/, nameRule));
  const words = z.array(z.string()).check(
    z.minLength(1),
    z.refine((list: string[]) => name.safeParse(list[0]).success, `first, ${nameRule}`),
  );
  const flags = z.optional(
    z
      .array(z.string().check(z.regex(/^--?[^-\s=][^\s=]*$/, "expected a flag, such as -r or --force")))
      .check(z.minLength(1)),
  );
  const pathGlob = z
    .string()
    .check(
      z.regex(/^(\/|\*\*(\/|$))/, "expected a glob that starts with / or **/"),
      z.regex(/^(?!.*(?<!\\)\{)/, "braces are not expanded; write a rule for each path, or \\{ for the character"),
      z.regex(/^(?!.*\/\.\.?(\/|$))/, "a resolved path never holds . or .."),
    );
  const prefix = z.string().check(
    z.regex(/^https?:\/\/[^/?#@*]+(\/[^?#*]*)?$/, "expected an origin and a path, such as https://example.com/api"),
    z.refine((text: string) => URL.canParse(text), "expected a valid URL"),
  );
  const host = z
    .string()
    .check(z.refine((text: string) => parseHostPattern(text), "expected HOST[:PORT], such as *.example.com:443"));
  const methods = z.optional(z.array(z.string().check(z.regex(/^[A-Za-z]+$/))));
  const callback = z.custom((value) => typeof value === "function", "expected a function, which JSON cannot hold");
  const kinds = [
    z.strictObject({ kind: z.literal("cmd-name"), name }),
    z.strictObject({ kind: z.literal("argv-vec"), vec: words }),
    z.strictObject({ kind: z.literal("argv-shape"), shape: words }),
    z.strictObject({ kind: z.literal("argv-flags"), head: words, anyOf: flags, allOf: flags }),
    z.strictObject({
      kind: z.literal("argv-glob"),
      glob: z.string().check(z.minLength(1)),
      when: z.optional(callback),
    }),
    z.strictObject({ kind: z.literal("ast-pred"), predicate: callback }),
    z.strictObject({ kind: z.literal("origin"), origin: z.enum(["utility", "program"]) }),
    z.strictObject({
      kind: z.literal("path"),
      access: z.enum(["read", "write"]),
      glob: pathGlob,
      when: z.optional(callback),
    }),
    z.strictObject({ kind: z.literal("url"), prefix, methods }),
    z.strictObject({ kind: z.literal("host"), host, methods }),
    z.strictObject({ kind: z.literal("env"), name: z.string().check(z.minLength(1)) }),
  ] as const;
  const match = z.discriminatedUnion(
    "kind",
    kinds,
    `expected one of the kinds ${kinds.map(({ shape }) => shape.kind.def.values[0]).join(", ")}`,
  );
  const rules = z.array(z.strictObject({ action, match, reason: z.optional(z.string()) }));
  const policy = z
    .strictObject({
      $schema: z.optional(z.string()),
      default: action,
      rules: z.optional(rules),
      rulesets: z.optional(
        z.array(z.strictObject({ name: z.optional(z.string()), rules, restrictive: z.optional(z.boolean()) })),
      ),
      precheck: z.optional(z.enum(["certain", "anywhere", "off"])),
      prompter: z.optional(callback),
      learnt: z.optional(rules),
    })
    .check(z.refine(({ rules, rulesets }) => !(rules && rulesets), "give either rules or rulesets, not both"));
  return { match, policy };
}

type Written = Omit<Policy, "rulesets"> & {
  readonly $schema?: string;
  readonly rulesets?: readonly { readonly name?: string; readonly rules: readonly Rule[] }[];
};

let schemas: ReturnType<typeof makeSchemas> | undefined;

/** A policy in which every ruleset has a name. */
export interface CheckedPolicy extends Omit<Policy, "rules" | "rulesets"> {
  readonly rulesets: readonly {
    readonly name: string;
    readonly rules: readonly Rule[];
    readonly restrictive?: boolean;
  }[];
}

/** Returns a checked copy, or throws a `TypeError` that names the field. Unnamed rulesets are named after `source`. */
export function parsePolicy(value: unknown, source = "permit"): CheckedPolicy {
  schemas ??= makeSchemas();
  const given = (value as Policy | undefined)?.rulesets;
  const wrapped = Array.isArray(given)
    ? { ...(value as Policy), rulesets: given.map((rules) => (Array.isArray(rules) ? { rules } : rules)) }
    : value;
  const { rules, rulesets, $schema: _, ...rest } = check(schemas.policy, wrapped, "permit") as Written;
  const named = rulesets?.map(({ name, ...ruleset }, index) => ({
    name: name ?? `${source}.rulesets[${index}]`,
    ...ruleset,
  }));
  return { ...rest, rulesets: named ?? [{ name: source, rules: rules ?? [] }] } as CheckedPolicy;
}

export function parseMatch(value: unknown): Match {
  schemas ??= makeSchemas();
  return check(schemas.match, value, "match") as Match;
}
