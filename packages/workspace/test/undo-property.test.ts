import fc from "fast-check";
import { expect, test } from "vitest";
import { recorded, snapshot } from "./recorded.ts";

const path = fc.constantFrom("a.txt", "b.txt", "bin", "d", "d/e", "d/f", "d/e/g", "empty", "link", "new", "'n w'");
const word = fc.constantFrom("one", "two", "five", "x");
const command = fc.oneof(
  fc.tuple(word, fc.constantFrom(">", ">>"), path).map((parts) => `echo ${parts.join(" ")}`),
  fc.tuple(word, path).map(([text, file]) => `sed -i s/${text}/${text}s/ ${file}`),
  fc
    .tuple(fc.constantFrom("rm -rf", "mkdir -p", "touch", "chmod 700", "chmod 755", "truncate -s 3"), path)
    .map((parts) => parts.join(" ")),
  fc.tuple(fc.constantFrom("mv", "mv -T", "cp -a", "ln -sfn", "ln"), path, path).map((parts) => parts.join(" ")),
  fc.constantFrom(
    "git add -A",
    "git commit -qam more",
    "git checkout -qb side",
    "git reset -q --hard",
    "git stash -q",
    "git clean -qfd",
  ),
);
const step = fc.tuple(command, fc.boolean()).map(([text, isReal]) => (isReal ? `sh -c "${text}"` : text));
const call = fc.array(step, { minLength: 1, maxLength: 3 }).map((steps) => steps.join("; "));
const setUp = `mkdir -p d/e empty; printf '\\0\\377' > bin; chmod 750 bin; echo f > d/f; echo g > d/e/g; ln -s "$PWD/a.txt" link`;

test("after random calls, undoing all gives the first tree and redoing all gives the last", async () => {
  const property = fc.asyncProperty(
    fc.array(call, { minLength: 2, maxLength: 6 }),
    fc.boolean(),
    fc.boolean(),
    async (calls, isStepwise, isWatched) => {
      const { root, open } = recorded(setUp);
      const { workspace, agent } = await open({ purpose: isWatched ? "many-calls" : "one-call" });
      const trees = [snapshot(root)];
      for (const script of calls) {
        expect(await agent(script)).not.toMatch(/record for undo|cannot run/);
        if ((await workspace.log()).length === trees.length) trees.push(snapshot(root));
        else expect(snapshot(root)).toEqual(trees.at(-1));
      }
      const stops = isStepwise || trees.length === 1 ? trees : [trees[0], trees.at(-1)];
      for (const tree of stops.slice(0, -1).reverse()) {
        await workspace.undo(isStepwise ? {} : { since: "1" });
        expect(snapshot(root)).toEqual(tree);
      }
      for (const tree of stops.slice(1)) {
        await workspace.redo();
        expect(snapshot(root)).toEqual(tree);
      }
      await workspace.close();
    },
  );
  await fc.assert(property, { seed: Number(process.env.SEED ?? 21), numRuns: Number(process.env.RUNS ?? 8) });
}, 600_000);
