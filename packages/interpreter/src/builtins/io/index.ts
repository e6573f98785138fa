import type { Builtin } from "../builtin.ts";
import { echo } from "./echo.ts";
import { getopts } from "./getopts.ts";
import { mapfile, readarray } from "./mapfile.ts";
import { printf } from "./printf.ts";
import { read } from "./read.ts";
import { bracket, test } from "./test.ts";

export const ioBuiltins: readonly Builtin[] = [bracket, echo, getopts, mapfile, printf, read, readarray, test];
