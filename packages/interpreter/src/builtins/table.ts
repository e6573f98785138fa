import type { Builtin } from "./builtin.ts";
import { bind } from "./completion/bind.ts";
import { compgen } from "./completion/compgen.ts";
import { complete, compopt } from "./completion/complete.ts";
import { controlBuiltins } from "./control.ts";
import { cd, pwd } from "./directories/cd.ts";
import { dirs, popd, pushd } from "./directories/stack.ts";
import { evaluationBuiltins } from "./evaluate.ts";
import { fc } from "./history/fc.ts";
import { history } from "./history/history.ts";
import { echo } from "./io/echo.ts";
import { getopts } from "./io/getopts.ts";
import { mapfile, readarray } from "./io/mapfile.ts";
import { printf } from "./io/printf.ts";
import { read } from "./io/read.ts";
import { bracket, test } from "./io/test.ts";
import { bg, disown, fg, jobs, suspend, times } from "./jobs/jobs.ts";
import { kill } from "./jobs/kill.ts";
import { trap } from "./jobs/trap.ts";
import { wait } from "./jobs/wait.ts";
import { alias, unalias } from "./lookup/alias.ts";
import { builtin, command } from "./lookup/command.ts";
import { enable } from "./lookup/enable.ts";
import { hash } from "./lookup/hash.ts";
import { help } from "./lookup/help.ts";
import { type } from "./lookup/type.ts";
import { set } from "./options/set.ts";
import { shopt } from "./options/shopt.ts";
import { ulimit } from "./options/ulimit.ts";
import { umask } from "./options/umask.ts";
import { declare, local, typeset } from "./variables/declare.ts";
import { exportBuiltin, readonly } from "./variables/export.ts";
import { letBuiltin } from "./variables/let.ts";
import { unset } from "./variables/unset.ts";

let table: ReadonlyMap<string, Builtin> | undefined;

/** Every builtin, by name. Builtins and the shell import each other, so the table is made on first use. */
export function allBuiltins(): ReadonlyMap<string, Builtin> {
  table ??= new Map(
    [
      ...controlBuiltins,
      ...evaluationBuiltins,
      ...[bracket, echo, getopts, mapfile, printf, read, readarray, test],
      ...[cd, dirs, popd, pushd, pwd],
      ...[set, shopt, ulimit, umask],
      ...[declare, typeset, local, exportBuiltin, readonly, unset, letBuiltin],
      ...[type, command, builtin, hash, alias, unalias, enable, help],
      ...[complete, compgen, compopt, bind, history, fc],
      ...[trap, wait, kill, jobs, disown, times, fg, bg, suspend],
    ].map((entry) => [entry.name, entry]),
  );
  return table;
}

export function hasBuiltin(name: string): boolean {
  return allBuiltins().has(name);
}
