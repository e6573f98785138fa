export type Child = Node | string | false | undefined;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Strings become text nodes. Nothing on this page is ever parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: readonly Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function span(className: string, ...children: readonly Child[]): HTMLElement {
  return element("span", { className }, ...children);
}

export function button(label: Child, onclick: (event: MouseEvent) => unknown, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

const doubleClickMs = 500;
let settling: ReturnType<typeof setTimeout> | undefined;

/**
 * Handles the click of a button that gives its place to another, such as the next file's or the next question's. The
 * second half of a double click is ignored, and since not every touch screen counts taps, such buttons then let the
 * pointer through for a moment.
 */
export function decisive(action: () => unknown): (event: MouseEvent) => unknown {
  return ({ detail: clicks }) => {
    if (clicks > 1) return undefined;
    document.body.classList.toggle("settling", clicks === 1);
    clearTimeout(settling);
    settling = setTimeout(() => document.body.classList.remove("settling"), doubleClickMs);
    return action();
  };
}

export function emptyState(text: string): HTMLElement {
  return element("p", { className: "empty" }, text);
}

/** Says something at the foot of the page, for a few seconds. */
export function notify(message: string): void {
  const notice = element("p", {}, message);
  byId("notice").replaceChildren(notice);
  setTimeout(() => notice.remove(), 4000 + 40 * message.length);
}
