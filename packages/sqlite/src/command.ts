import { serveGuest, WorkerPool } from "@x/bridge";
import type { Command } from "@x/kernel";
import { defineUtility, flag, text, unsupported } from "@x/utility";
import { embedded } from "./embedded.js";
import { type Job, modeNames } from "./job.ts";
import { lockCalls } from "./locks.ts";

const pool = new WorkerPool(embedded);

const modes = modeNames.filter((mode) => mode !== "insert");
const takesValue = /^--?(cmd|init|newline|nullvalue|separator)$/;

/** Every option is a word, after one dash or two. */
function doubleDashes(args: readonly string[]): string[] {
  const result: string[] = [];
  for (const rest = [...args]; rest.length > 0; ) {
    const word = rest.shift() ?? "";
    if (word === "--") return [...result, word, ...rest];
    result.push(word.replace(/^-(?=[a-z])/, "--").replace(/^--version$/, "--library-version"));
    if (takesValue.test(word)) result.push(...rest.splice(0, 1));
  }
  return result;
}

export function defineSqlite(memoryBytes: number, maxDatabaseBytes: number | undefined): Command {
  return defineUtility({
    name: "sqlite3",
    summary: "query and change SQLite databases",
    usage: "[OPTION]... [DATABASE [SQL]...]",
    notes: "Options take one dash or two. With no SQL it reads standard input. `.help` lists the dot commands.",
    options: {
      ...Object.fromEntries(modes.map((mode) => [mode, flag(`--${mode}`, `set the output mode to ${mode}`)])),
      header: flag("--header, --headers", "print the names of the columns"),
      noheader: flag("--noheader", "do not"),
      separator: text("--separator=TEXT", "put TEXT between columns"),
      newline: text("--newline=TEXT", "put TEXT after rows"),
      nullvalue: text("--nullvalue=TEXT", "print NULL as TEXT"),
      cmd: text("--cmd=COMMAND", "run COMMAND first"),
      init: text("--init=FILE", "run FILE first"),
      bail: flag("--bail", "stop at the first error"),
      echo: flag("--echo", "print the input as it runs"),
      readonly: flag("--readonly", "open the database for reading only"),
      batch: flag("--batch", "show no prompt, as is always so"),
      version: flag("--library-version", "print the version of SQLite; also --version"),
      interactive: unsupported("--interactive"),
      safe: unsupported("--safe", "the permit governs what it may do"),
    },
    rewrite: doubleDashes,
    run(process, _, [database = ":memory:", ...commands], options) {
      const job: Job = { database, commands, options, maxDatabaseBytes, cwd: process.cwd, env: [...process.env] };
      return serveGuest(process, () => pool.take(), { job, memoryBytes, calls: lockCalls(process) });
    },
  });
}
