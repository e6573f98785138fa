import { Budget, defaultLimits } from "@x/kernel";
import { type Node, print, printCommand } from "@x/parser";
import type { Permit } from "../permit.ts";
import { type CommandVerdict, judgeCall, type ScriptCheck, type Surroundings } from "../static/check-script.ts";
import { Follower } from "./follow.ts";
import { judgeEffect, strictest } from "./judge.ts";
import { State } from "./state.ts";
import type { Step } from "./step.ts";
import { textOf } from "./values.ts";

/** A verdict for each step of a script and for the files that it would touch, from its text alone. */
export function checkEffects(permit: Permit, script: string, surroundings: Surroundings): ScriptCheck {
  const { limits = defaultLimits, cwd, disk, isDefined } = surroundings;
  const follower = new Follower({ limits, cwd, disk, isDefined });
  const syntaxError = follower.read({ text: script }, new State(cwd));
  const budget = new Budget(limits);

  const judge = ({ node, line, argv: words, certain, shadowed, effects }: Step): CommandVerdict => {
    const texts = words.map(textOf);
    const complete = !texts.includes(undefined);
    const argv = (complete ? texts : texts.slice(0, texts.indexOf(undefined))) as string[];
    const asker = { budget, site: { line, node }, name: argv[0] ?? "bash" };
    const isCall = node.type === "SimpleCommand" && words.length > 0;
    const own = isCall
      ? [judgeCall(permit, { argv, complete, certain, shadowed, line, node }, surroundings, budget, true)]
      : [];
    // A rule that allows a real program by name has answered for all that it does.
    const isVouchedFor = own[0]?.action === "allow" && !shadowed && surroundings.resolve(argv).origin === "missing";
    const judged = effects.filter(({ kind }) => kind !== "doubt" || !isVouchedFor);
    const verdicts = [...own, ...judged.map((effect) => judgeEffect(permit, effect, asker, disk))];
    return { call: textOfStep(node), argv, line, certain, ...strictest(verdicts), effects };
  };
  const steps = follower.steps.filter(({ argv, effects }) => argv.length + effects.length > 0);
  return { commands: steps.map(judge), syntaxError };
}

function textOfStep(node: Node): string {
  return node.type === "SimpleCommand" ? printCommand(node) : print(node);
}
