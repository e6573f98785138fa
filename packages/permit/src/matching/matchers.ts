import { literalValue } from "@x/expand";
import { type Budget, type CommandEffect, type Effect, nameOf, type Site } from "@x/kernel";
import type { SimpleCommand } from "@x/parser";
import { compileGlob, hasGlobSyntax } from "@x/pattern";
import type { Match, Rule } from "../policy/policy.ts";
import { hasFlag, hasSubcommands } from "./flags.ts";
import { PathGlob } from "./path-glob.ts";
import { compileHost, compileUrl } from "./requests.ts";

/** Where an effect comes from. A `Process` is one. */
export interface Asker {
  readonly budget: Budget;
  readonly site: Site | undefined;
  /** The command's name, if a command is asking. */
  readonly name?: string;
}

/** A match, made ready to test effects of one kind. */
export interface Test {
  readonly kind: Effect["kind"];
  /** The only command that it can match, if there is just one. */
  readonly command?: string | undefined;
  /** How much it pins down. Between allow and ask, the greater wins. */
  readonly narrowness: number;
  /** Whether a command that matches still does with more words after it. */
  readonly byPrefix?: boolean;
  /** Text that one of a matching command's words must hold. It has no quotes, so it shows in a script's text too. */
  readonly clue?: string | undefined;
  /** The source of a pattern that is found in every path that it matches, links aside. */
  readonly mark?: string | undefined;
  readonly divides?: (path: string, budget: Budget) => boolean;
  matches(effect: never, asker: Asker): boolean;
}

const isPlain = (word: string): boolean => !hasGlobSyntax(word, false) && !word.includes("\\");

/** A rule that restricts is `cautious`: it matches where there is doubt, and a rule that allows does not. */
export function compileRule({ action, match }: Rule): Test {
  const cautious = action !== "allow";
  const command = (
    name: string | undefined,
    narrowness: number,
    byPrefix: boolean,
    matches: (effect: CommandEffect, asker: Asker) => boolean,
  ): Test => ({ kind: "command", command: name, narrowness, byPrefix, clue: undefined, matches });
  switch (match.kind) {
    case "cmd-name":
      return command(match.name, 1, true, () => true);
    case "argv-vec":
      return command(match.vec[0], match.vec.length, true, ({ argv }) => hasSubcommands(argv, match.vec, cautious));
    case "argv-shape": {
      const { shape } = match;
      const open = shape.at(-1) === "**";
      const narrowness = shape.filter((word) => word !== "*" && word !== "**").length + (open ? 0 : 0.5);
      const test = command(shape[0]!.startsWith("*") ? undefined : shape[0], narrowness, open, ({ argv }) =>
        fitsShape(argv, shape),
      );
      return { ...test, clue: shape.findLast((word) => /^[^*"'\\]+$/.test(word)) };
    }
    case "argv-flags": {
      const { head, anyOf, allOf = [] } = match;
      return command(head[0], head.length + allOf.length + (anyOf ? 1 : 0), true, (effect) => {
        const has = (flag: string): boolean => hasFlag(effect, flag, cautious);
        return hasSubcommands(effect.argv, head, cautious) && allOf.every(has) && (anyOf?.some(has) ?? true);
      });
    }
    case "argv-glob": {
      const glob = compileGlob(match.glob);
      const words = match.glob.split(" ");
      const narrowness = words.reduce((sum, word) => sum + (isPlain(word) ? 1 : word === "*" ? 0 : 0.5), 0);
      const test = command(
        isPlain(words[0]!) ? words[0] : undefined,
        narrowness,
        false,
        ({ argv }, { budget }) => glob.matches(argv.join(" "), budget) && (match.when?.(argv) ?? true),
      );
      return { ...test, clue: clueOf(match.glob) };
    }
    case "ast-pred":
      return command(undefined, 1, false, (effect, { site }) => testCall(match.predicate, effect, site, cautious));
    case "origin":
      return command(undefined, 0, true, ({ origin }) => origin === match.origin);
    case "path":
      return compilePath(match, cautious);
    case "url":
      return compileUrl(match, cautious);
    case "host":
      return compileHost(match, cautious);
    case "env": {
      const glob = compileGlob(match.name);
      const matches = ({ name }: Extract<Effect, { kind: "env" }>, { budget }: Asker): boolean =>
        glob.matches(name, budget);
      return { kind: "env", narrowness: match.name.replace(/[*?]/g, "").length, matches };
    }
  }
}

/** The longest plain text in a glob, within one word and before any bracket or escape. */
function clueOf(glob: string): string | undefined {
  const runs = glob.split(/[[\\]/, 1)[0]!.split(/[*? "']/);
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest)) || undefined;
}

function fitsShape(argv: readonly string[], shape: readonly string[]): boolean {
  let place = 0;
  let retry: { place: number; index: number } | undefined;
  for (let index = 0; index < argv.length; ) {
    if (shape[place] === "**") retry = { place: ++place, index };
    else if (shape[place] === "*" || shape[place] === argv[index]) [place, index] = [place + 1, index + 1];
    else if (retry) [place, index] = [retry.place, ++retry.index];
    else return false;
  }
  return shape.slice(place).every((word) => word === "**");
}

/** To allow a call is not to allow what it starts: `xargs rm` is a call of `xargs`. */
function testCall(
  predicate: Extract<Match, { kind: "ast-pred" }>["predicate"],
  { argv }: CommandEffect,
  site: Site | undefined,
  cautious: boolean,
): boolean {
  const node = site?.node as SimpleCommand | undefined;
  if (node?.type !== "SimpleCommand") return false;
  const [first] = node.words;
  if (!cautious && (first?.type !== "Word" || nameOf(literalValue(first) ?? "") !== argv[0])) return false;
  try {
    return predicate(node, argv) === true;
  } catch {
    return cautious;
  }
}

function compilePath({ access, glob: source, when }: Extract<Match, { kind: "path" }>, cautious: boolean): Test {
  const glob = new PathGlob(source);
  const matches = (effect: Extract<Effect, { kind: "file" }>, asker: Asker): boolean => {
    if (effect.access !== access) return false;
    const { budget } = asker;
    // A link in the place of a directory decides what is found at every path beneath it.
    return (
      (glob.matches(effect.path, budget) ||
        (cautious && effect.symlink === true && glob.passesThrough(effect.path, budget))) &&
      (when?.(effect.path, effect, asker) ?? true)
    );
  };
  const divides = (path: string, budget: Budget): boolean =>
    glob.divides(path, budget) || (when !== undefined && glob.matches(path, budget) && (when.divides?.(path) ?? true));
  return { kind: "file", narrowness: source.replace(/[*?]/g, "").length, mark: glob.mark, divides, matches };
}
