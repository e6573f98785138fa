import { button, type Child, decisive, element } from "../dom.ts";

export interface Choosing<Choice extends string> {
  readonly title: string;
  readonly body: readonly Child[];
  /** The label of each button, in order. */
  readonly choices: Readonly<Partial<Record<Choice, string>>>;
  /** It has the focus, so that typing ahead cannot agree to anything. Escape and the signal choose it too. */
  readonly safe: NoInfer<Choice>;
  readonly primary?: NoInfer<Choice>;
  readonly signal?: AbortSignal;
}

/** Shows a modal dialog. */
export function choose<Choice extends string>(choosing: Choosing<Choice>): Promise<Choice> {
  const { title, body, choices, safe, primary, signal } = choosing;
  if (signal?.aborted) return Promise.resolve(safe);
  const buttons = Object.entries(choices).map(([choice, label]) => {
    const made = button(
      label as string,
      decisive(() => dialog.close(choice)),
      choice === primary ? "primary" : "",
    );
    return Object.assign(made, { value: choice, autofocus: choice === safe });
  });
  const dialog = element(
    "dialog",
    { ariaLabel: title },
    element("h2", {}, title),
    element("div", { className: "body" }, ...body),
    element("div", { className: "choices" }, ...buttons),
  );
  signal?.addEventListener("abort", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve((dialog.returnValue as Choice) || safe);
    };
  });
}
