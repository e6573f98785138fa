import type { WorkerShell } from "@x/host-browser";
import { describeMatch, type Policy } from "@x/permit";
import { button, byId, element, notify, span } from "../dom.ts";
import { recall, remember } from "../preferences.ts";
import { defaultPolicy } from "../sample.ts";
import { visibleLine } from "../text.ts";
import { type Fault, readPolicy } from "./read-policy.ts";

const startingText = recall("policy") ?? defaultPolicy;

/** If the stored policy is no longer valid, everything is asked about until it is mended. */
export function startingPolicy(): Policy {
  const { policy } = readPolicy(startingText);
  if (!policy) notify("The stored policy is wrong; mend it under Policy.");
  return policy ?? { default: "ask" };
}

/** An editor for the policy: a transparent text area, over a coloured copy of its text. */
export class PolicyPanel {
  textInForce = startingText;
  readonly #shell: WorkerShell;
  readonly #enforce: (policy: Policy) => Promise<void>;
  readonly #area = byId<HTMLTextAreaElement>("policy-text");

  constructor(shell: WorkerShell, enforce: (policy: Policy) => Promise<void>) {
    this.#shell = shell;
    this.#enforce = enforce;
    this.#area.oninput = () => this.#draw();
    this.#area.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) byId("policy-use").click();
    };
    byId("policy-default").onclick = () => this.#edit(defaultPolicy);
    byId("policy-use").onclick = async () => {
      const text = this.#area.value;
      await this.#use(text);
      remember("policy", text);
    };
    this.#edit(startingText);
  }

  /** Puts a policy in force without storing it. */
  async borrow(text: string): Promise<void> {
    this.#edit(text);
    await this.#use(this.#area.value);
  }

  async refresh(): Promise<void> {
    const rules = (await this.#shell.learntRules()).map(({ action, match }) =>
      element(
        "li",
        {},
        span(`tag ${action}`, `always ${action}`),
        element("code", {}, visibleLine(describeMatch(match))),
      ),
    );
    byId("learnt").replaceChildren(...rules);
  }

  async #use(text: string): Promise<void> {
    byId("policy-state").textContent = "Waiting for the shell to be idle…";
    await this.#enforce(readPolicy(text).policy!);
    this.textInForce = text;
    this.#draw();
  }

  #edit(text: string): void {
    this.#area.value = text;
    this.#draw();
  }

  #draw(): void {
    const text = this.#area.value;
    const { faults } = readPolicy(text);
    const inForce = text === this.textInForce && faults.length === 0;
    const edited = faults.length > 0 ? "Wrong, so not in force." : "Edited, and not yet in force.";
    byId("policy-state").textContent = inForce ? "In force. Edit it here." : edited;
    byId<HTMLButtonElement>("policy-use").disabled = inForce || faults.length > 0;
    byId<HTMLButtonElement>("policy-default").disabled = text === defaultPolicy;
    this.#area.ariaInvalid = `${faults.length > 0}`;
    byId("policy-ink").replaceChildren(...ink(`${text}\n`, faults));
    byId("policy-faults").replaceChildren(...faults.map((fault) => element("li", {}, this.#pointer(fault))));
  }

  #pointer({ offset, length, line, message }: Fault): HTMLElement {
    const select = (): void => {
      this.#area.setSelectionRange(offset, offset + length);
      this.#area.focus();
    };
    return button(visibleLine(`Line ${line}: ${message}`), select, "fault");
  }
}

function ink(text: string, faults: readonly Fault[]): (Node | string)[] {
  const pieces: (Node | string)[] = [];
  let position = 0;
  for (const { offset, length } of faults) {
    if (offset < position) continue;
    const end = offset + Math.max(length, 1);
    pieces.push(...coloured(text.slice(position, offset)), element("mark", {}, text.slice(offset, end)));
    position = end;
  }
  return [...pieces, ...coloured(text.slice(position))];
}

function coloured(json: string): (Node | string)[] {
  return json.split(/("(?:[^"\\\n]|\\.)*":?)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return span(piece.endsWith(":") ? "key" : (/^"(allow|ask|deny)"$/.exec(piece)?.[1] ?? "string"), piece);
  });
}
