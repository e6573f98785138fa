import { native } from "../host.ts";
import { declaredType, readText } from "./resolve.ts";

/** JavaScript that is ready to evaluate. */
export interface Source {
  readonly name: string;
  readonly code: string;
  readonly isModule: boolean;
}

export function readSource(path: string, typescript = false, type = declaredType(path)): Source {
  return prepareSource(path, readText(path), typescript || /\.[cm]?ts$/.test(path), type);
}

export function prepareSource(name: string, text: string, typescript: boolean, type: string | undefined): Source {
  const plain = text.replace(/^#!/, "//");
  const code = typescript ? transform(plain, name, "typescript") : plain;
  return { name, code, isModule: type === undefined ? needsModule(code, name) : type === "module" };
}

export function transform(code: string, name: string, kind: "typescript" | "imports"): string {
  try {
    return native.transform(code, kind);
  } catch (error) {
    throw new SyntaxError(`${name}: ${(error as Error).message}`);
  }
}

export function wrapCommonJs(code: string): string {
  return `(function (exports, require, module, __filename, __dirname) {${code}\n})`;
}

/** As in Node, code of no declared type is CommonJS unless only a module could be written so. */
function needsModule(code: string, name: string): boolean {
  if (!/\b(import|export|await)\b/.test(code)) return false;
  try {
    native.checkSyntax(wrapCommonJs(code), name, false);
    return false;
  } catch {
    return true;
  }
}
