import type { Builtin } from "../builtin.ts";
import { cd, pwd } from "./cd.ts";
import { dirs, popd, pushd } from "./stack.ts";

export const directoryBuiltins: readonly Builtin[] = [cd, dirs, popd, pushd, pwd];
