import type { Redirection } from "@x/parser";
import { textOf } from "./values.ts";
import { type Expanding, evaluate } from "./words.ts";

/**
 * Tells what a redirection opens, and returns whether it can fail. Only descriptor 0 may be for input, since a write
 * to `/dev/stdout` opens anew whatever descriptor 1 is.
 */
export function redirect(node: Redirection, context: Expanding): boolean {
  const { scene } = context;
  const isInput = node.operator.startsWith("<");
  const { descriptor = isInput ? 0 : 1 } = node;
  if (typeof descriptor === "string") scene.assigns(descriptor);
  if (isInput ? descriptor !== 0 : descriptor !== 1 && descriptor !== 2)
    scene.cautions(`it redirects descriptor ${descriptor}`);
  if (node.type === "HereDocument") {
    if (!node.quoted && node.body.text.includes("\\")) scene.cautions("a backslash may move a here-document's end");
    evaluate(node.body, context, false);
    return false;
  }

  const { operator } = node;
  const target = evaluate(node.target, context, operator !== "<<<");
  const name = textOf(target);
  if (operator === "<<<") return false;
  if (operator === "<&" || (operator === ">&" && /^\d*-?$/.test(name ?? "file"))) {
    if (isInput || !/^[12]$/.test(name!)) scene.cautions(`it copies or closes descriptor ${target.written}`);
    return false;
  }
  // bash expands the word after `>&` a second time.
  if (operator === ">&" && !/^[\w./-]+$/.test(name ?? "")) scene.doubts(`${target.written} is expanded twice`);
  if (isInput) scene.reads(target);
  if (operator !== "<") scene.printsTo(target);
  return name !== "/dev/null";
}
