import { describe, test } from "vitest";
import { lacks } from "../machine.ts";
import { readGroups } from "./format.ts";
import { play } from "./play.ts";
import { World } from "./world.ts";

describe.concurrent.each(readGroups(new URL("groups/", import.meta.url)))("$name", ({ name, scenarios }) => {
  for (const scenario of scenarios) {
    test.skipIf(name === "programs" && lacks("overlay"))(scenario.name, ({ onTestFinished }) =>
      play(scenario, () => {
        const world = new World();
        onTestFinished(() => world.end());
        return world;
      }),
    );
  }
});
