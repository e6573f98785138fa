import { abridge, concatBytes, decode, type Task } from "@x/kernel";
import type { Select } from "@x/parser";
import type { Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { announced } from "./announce.ts";
import { compileList } from "./lists.ts";
import { compileWordLoop, loopEnds, loopFails, loopHeading, runLoop, setLoopVariable } from "./loops.ts";

export function compileSelect(node: Select): Step {
  const body = compileList(node.body);
  const loop = compileWordLoop(node, (values, shell) => {
    const menu = { name: node.name, values, shown: false };
    return runLoop(shell, () => (values.length > 0 ? ask(shell, menu) : loopEnds), body);
  });
  return announced(node, loop, () => loopHeading(node));
}

function* ask(shell: ShellState, menu: { name: string; values: readonly string[]; shown: boolean }): Task<number> {
  while (true) {
    if (!menu.shown || !shell.variables.text("REPLY"))
      shell.writeAside(2, layOut(menu.values.map(abridge), Number(shell.variables.text("COLUMNS")) || 80));
    menu.shown = true;
    shell.writeAside(2, shell.variables.text("PS3") ?? "#? ");
    const reply = yield* readReply(shell);
    if (reply === undefined) {
      shell.writeAside(1, "\n");
      return loopFails;
    }
    shell.variables.set("REPLY", reply);
    if (reply !== "")
      return setLoopVariable(
        shell,
        menu.name,
        (/^\s*\d+\s*$/.test(reply) && menu.values[Number(reply) - 1]) || "",
        false,
      );
  }
}

function* readReply({ process, budget }: ShellState): Task<string | undefined> {
  const bytes: Uint8Array[] = [];
  for (let byte = yield* process.stdin.read(1); byte; byte = yield* process.stdin.read(1)) {
    if (byte[0] === 10) return decode(concatBytes(bytes));
    budget.require("maxArrayElements", bytes.push(byte));
  }
  return undefined;
}

/** Numbers the choices down the columns. A menu that would fit on one row is one column instead. */
function layOut(values: readonly string[], screenWidth: number): string {
  const digits = `${values.length}`.length;
  const width = values.reduce((widest, value) => Math.max(widest, value.length), 0) + digits + 4;
  const fittingRows = Math.ceil(values.length / Math.max(1, Math.floor(screenWidth / width)));
  const rows = fittingRows === 1 ? values.length : fittingRows;
  let text = "";
  for (let row = 0; row < rows; row++) {
    for (let index = row, column = 0; index < values.length; index += rows, column += width) {
      const cell = `${`${index + 1}`.padStart(column === 0 ? `${rows}`.length : digits)}) ${values[index]}`;
      text += index + rows < values.length ? cell + padding(column + cell.length, column + width) : `${cell}\n`;
    }
  }
  return text;
}

function padding(from: number, to: number): string {
  const tabs = Math.floor(to / 8) - Math.floor(from / 8);
  return tabs > 0 ? "\t".repeat(tabs) + " ".repeat(to % 8) : " ".repeat(to - from);
}
