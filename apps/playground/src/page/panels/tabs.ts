import { byId } from "../dom.ts";

const names = ["files", "changes", "policy", "trace"] as const;

export type PanelName = (typeof names)[number];

export function selectPanel(selected: PanelName): void {
  for (const name of names) {
    const isSelected = name === selected;
    Object.assign(byId(`${name}-tab`), { ariaSelected: `${isSelected}`, tabIndex: isSelected ? 0 : -1 });
    byId(name).hidden = !isSelected;
  }
}

export function setUpTabs(): void {
  for (const [index, name] of names.entries()) {
    const tab = byId(`${name}-tab`);
    tab.onclick = () => selectPanel(name);
    tab.onkeydown = (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % names.length, Home: 0, End: -1 }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      selectPanel(names.at(target)!);
      byId(`${names.at(target)}-tab`).focus();
    };
  }
  selectPanel("files");
}
