import { Failure, quote, timeZone } from "@x/utility";
import { requireRegexType } from "./regex.ts";
import { always, type Primaries, type Primary, type Search } from "./search.ts";

const day = 86_400_000;

function option(parameters: string[], apply: (search: Search, argument: string, name: string) => unknown): Primary {
  return {
    parameters,
    compile(search, [argument = ""], name) {
      apply(search, argument, name);
      return always;
    },
  };
}

type Setting =
  "depthFirst" | "sameDevice" | "follow" | "ignoresRaces" | "startsFile" | "regexType" | `${"min" | "max"}Depth`;

function sets<Key extends Setting>(key: Key, value: Search[Key]): Primary {
  return option([], (search) => Object.assign(search, { [key]: value }));
}

function reads<Key extends Setting>(
  key: Key,
  parameter: string,
  parse: (text: string, name: string) => Search[Key],
): Primary {
  return option([parameter], (search, argument, name) => Object.assign(search, { [key]: parse(argument, name) }));
}

function parseDepth(text: string, name: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new Failure(`Expected a positive decimal integer argument to ${name}, but got ${quote(text)}`);
}

function countFromEndOfToday(search: Search): void {
  const offset = timeZone(search.process.env.get("TZ"))(search.startTime).offset * 1000;
  search.ageOrigin = (Math.floor((search.startTime + offset) / day) + 1) * day - offset;
}

/** For what only tunes GNU find's speed or its advice. */
const noEffect = option([], () => {});

export const searchOptions: Primaries = {
  "-maxdepth": reads("maxDepth", "LEVELS", parseDepth),
  "-mindepth": reads("minDepth", "LEVELS", parseDepth),
  "-depth": sets("depthFirst", "-depth"),
  "-d": sets("depthFirst", "-depth"),
  "-xdev": sets("sameDevice", true),
  "-mount": sets("sameDevice", true),
  "-follow": sets("follow", "always"),
  "-files0-from": reads("startsFile", "FILE", (file) => file),
  "-regextype": reads("regexType", "TYPE", requireRegexType),
  "-daystart": option([], countFromEndOfToday),
  "-ignore_readdir_race": sets("ignoresRaces", true),
  "-noignore_readdir_race": sets("ignoresRaces", false),
  "-noleaf": noEffect,
  "-warn": noEffect,
  "-nowarn": noEffect,
};
