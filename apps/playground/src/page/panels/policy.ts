import type { WorkerShell } from "@x/host-browser";
import { describeMatch, type Policy, type Rule } from "@x/permit";
import { coalesce } from "../coalesce.ts";
import { button, byId, decisive, element, notify, span } from "../dom.ts";
import { clearOfJobs } from "../jobs.ts";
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
  /** The answers on show, as JSON. */
  #learnt = "";

  constructor(shell: WorkerShell, enforce: (policy: Policy) => Promise<void>) {
    this.#shell = shell;
    this.#enforce = enforce;
    this.#area.oninput = (event) => {
      this.#draw();
      // The text area is about to scroll to the end of what was pasted.
      if ((event as InputEvent).inputType === "insertFromPaste") requestAnimationFrame(() => reveal(0));
    };
    this.#area.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key !== "Enter" || !(ctrlKey || metaKey)) return;
      (byId("policy-faults").querySelector("button") ?? byId("policy-use")).click();
    };
    byId("policy-default").onclick = () => this.#edit(defaultPolicy);
    byId("policy-use").onclick = async () => {
      const text = this.#area.value;
      if (await this.#use(text)) remember("policy", text);
    };
    this.#edit(startingText);
  }

  /** Puts a policy in force without storing it, and tells whether it did. */
  borrow(text: string): Promise<boolean> {
    this.#edit(text);
    return this.#use(this.#area.value);
  }

  readonly refresh = coalesce(async () => {
    const rules = await this.#shell.learntRules();
    if (JSON.stringify(rules) === this.#learnt) return;
    this.#learnt = JSON.stringify(rules);
    byId("learnt").replaceChildren(...rules.map((rule) => this.#answerRow(rule)));
  });

  #answerRow(rule: Rule): HTMLElement {
    const [answer, subject] = [`always ${rule.action}`, visibleLine(describeMatch(rule.match))];
    const forget = button(
      "Forget",
      decisive(() => this.#forget(rule)),
    );
    forget.ariaLabel = `Forget ${answer} ${subject}`;
    return element("li", {}, span(`tag ${rule.action}`, answer), element("code", {}, subject), forget);
  }

  async #forget(rule: Rule): Promise<void> {
    byId("policy-tab").focus({ preventScroll: true });
    if (!(await clearOfJobs(this.#shell, "for an answer to be forgotten"))) return;
    await this.#shell.forgetRule(rule);
    await this.refresh();
  }

  async #use(text: string): Promise<boolean> {
    byId("policy-state").textContent = "Waiting for the shell to be idle…";
    try {
      if (!(await clearOfJobs(this.#shell, "for the policy to change"))) return false;
      await this.#enforce(readPolicy(text).policy!);
      this.textInForce = text;
      return true;
    } finally {
      this.#draw();
    }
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
      this.#area.focus({ preventScroll: true });
      reveal(offset);
    };
    return button(visibleLine(`Line ${line}: ${message}`), select, "fault");
  }
}

/** Scrolls to the first fault that ends after an offset. The text area is as tall as its text, so it cannot do that. */
function reveal(offset: number): void {
  let end = 0;
  for (const piece of byId("policy-ink").childNodes) {
    end += piece.textContent!.length;
    if (end <= offset || piece.nodeName !== "MARK") continue;
    (piece as HTMLElement).scrollIntoView({ block: "nearest" });
    return;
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
