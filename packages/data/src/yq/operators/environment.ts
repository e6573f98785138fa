import { TextBuilder } from "@x/kernel";
import { Failure } from "@x/utility";
import { decodeYaml } from "../formats/yaml/decode.ts";
import { computing, type Filter, type Library, type Scope } from "../language/scope.ts";
import { nothing, string } from "../nodes/node.ts";
import { textOf } from "./strings.ts";

function lookUp(name: string, { process, settings }: Scope): string | undefined {
  if (settings.noEnvironment) throw new Failure("env operations have been disabled");
  return process.env.get(name);
}

const reference = /\$(?:\$|(\w+)|\{(\w+)(?:(:?)([-=+])([^{}]*))?\}|(\{))/g;

/** Expands `$NAME`, `${NAME}` and the shell's forms with `-`, `=` and `+`. `nu` and `ne` refuse what is unset or empty. */
function substitute(text: string, flags: string, scope: Scope): string {
  const result = new TextBuilder(scope.budget);
  let copied = 0;
  for (const { 0: whole, 1: bare, 2: braced, 3: colon, 4: sign, 5: other, 6: unknown, index } of text.matchAll(
    reference,
  )) {
    if (unknown) throw new Failure(`envsubst cannot expand '${text.slice(index, index + 24)}'`);
    const name = bare ?? braced;
    const value = name === undefined ? "$" : lookUp(name, scope);
    const isSet = colon ? Boolean(value) : value !== undefined;
    if (!sign && flags.includes(value === undefined ? "nu" : "ne") && !value) {
      throw new Failure(`variable \${${name}} ${value === undefined ? "not set" : "set but empty"}`);
    }
    const usesOther = sign === "+" ? value !== undefined : sign !== undefined && !isSet;
    result.append(text.slice(copied, index) + (usesOther ? substitute(other!, flags, scope) : (value ?? "")));
    copied = index + whole.length;
    scope.budget.charge(4);
  }
  return result.text + text.slice(copied);
}

function envsubst(flags: string): Filter {
  return computing((node, scope) => string(substitute(textOf(node, "envsubst"), flags, scope)));
}

/** The functions whose argument is a bare word. `env` reads its variable as YAML. */
export function readEnvironment(how: string, argument: string): Filter {
  if (how === "envsubst") return envsubst(argument);
  return function* (_nodes, scope) {
    const text = lookUp(argument, scope) ?? "";
    if (how === "strenv") return [string(text)];
    if (text === "") throw new Failure(`value for env variable '${argument}' not provided in env()`);
    return [(yield* decodeYaml(text, scope))[0] ?? nothing()];
  };
}

export const environmentFunctions: Library = { "envsubst/0": () => envsubst("") };
