import * as z from "zod";
import type { ParameterKind } from "../declare/parameters.ts";
import type { Domain, Need } from "../declare/tool.ts";
import { defaultManagers } from "../package-managers.ts";
import { catalogFor } from "./catalog.ts";

export interface ParameterDescription {
  readonly name: string;
  readonly description: string;
  readonly kind: ParameterKind;
  /** Without one, the value is an operand, or is no word of the command at all. */
  readonly flag: string | undefined;
  /** Whether the flag belongs to the command above the subcommand, as `--file` does to `docker compose`. */
  readonly leading: boolean;
  readonly required: boolean;
  readonly many: boolean;
  readonly fallback: string | number | readonly string[] | undefined;
  readonly choices: readonly string[] | undefined;
}

export interface ToolDescription {
  readonly name: string;
  readonly domain: Domain;
  readonly does: string;
  /** The words that every call starts with. */
  readonly runs: readonly string[];
  /** Always, never, or with one of these parameters. */
  readonly mutates: boolean | readonly string[];
  readonly needs: readonly Need[];
  /** All but `cwd`, which every tool has. */
  readonly parameters: readonly ParameterDescription[];
}

/** Every declaration as plain data, as for npm and pip, whatever is installed. `RunChain` has none. */
export function describeTools(): ToolDescription[] {
  return catalogFor(defaultManagers).map(
    ({ name, domain, needs, declaration: { does, runs, mutates = false, takes = {} } }) => ({
      name,
      domain,
      does,
      runs: runs.split(" "),
      mutates,
      needs,
      parameters: Object.entries(takes).map(([key, { traits }]) => ({
        name: key,
        description: traits.description,
        kind: traits.kind,
        flag: traits.flag,
        leading: traits.place === "leading",
        required: traits.required ?? false,
        many: traits.schema instanceof z.ZodArray,
        fallback: traits.fallback,
        choices: traits.schema instanceof z.ZodEnum ? traits.schema.options.map(String) : undefined,
      })),
    }),
  );
}
