import { QuickJS, type QuickJSOptions, type Snapshot } from "quickjs-wasi";
import encoding from "quickjs-wasi/encoding.so";
import headers from "quickjs-wasi/headers.so";
import binary from "quickjs-wasi/quickjs.wasm";
import structuredClone from "quickjs-wasi/structured-clone.so";
import { libraryName, nativeNames } from "../natives.ts";
import { withMemoryMaximum } from "./memory-maximum.ts";

const extensions = Object.entries({ encoding, headers, "structured-clone": structuredClone }).map(([name, bytes]) => ({
  name,
  wasm: new WebAssembly.Module(bytes),
  initFn: `qjs_ext_${name.replace("-", "_")}_init`,
}));

const stackBytes = 3 * 2 ** 20;

const settings = {
  extensions,
  timezoneOffset: 0,
  // The default writes to the host's own streams.
  wasi: () => ({ fd_write: () => 8 }),
};

let engine: { readonly memoryBytes: number; readonly wasm: WebAssembly.Module } | undefined;
let image: { readonly snapshot: Snapshot; readonly library: number } | undefined;

/** A new QuickJS that cannot outgrow `memoryBytes`, copied from one that has loaded the library and run nothing. */
export async function startMachine(memoryBytes: number, hooks: Partial<QuickJSOptions>) {
  if (engine?.memoryBytes !== memoryBytes) {
    engine = { memoryBytes, wasm: new WebAssembly.Module(withMemoryMaximum(binary, memoryBytes)) };
  }
  image ??= await makeImage(engine.wasm);
  const vm = await QuickJS.restore(image.snapshot, { ...settings, ...hooks, wasm: engine.wasm });
  enlargeStack(vm);
  return { vm, library: vm.importHandle(image.library) };
}

/** The module's own stack holds about 2,500 calls, and programs written for Node expect 10,000. */
function enlargeStack(vm: QuickJS): void {
  const exports = vm._getExports();
  exports.__stack_pointer.value = (exports.malloc(stackBytes) + stackBytes) & ~15;
  Reflect.get(exports, "JS_UpdateStackTop")(exports.qjs_get_runtime_ptr());
  exports.qjs_set_max_stack_size(stackBytes - 2 ** 19);
}

async function makeImage(wasm: WebAssembly.Module): Promise<NonNullable<typeof image>> {
  const vm = await QuickJS.create({ ...settings, wasm });
  const natives = vm.newObject();
  for (const name of nativeNames) {
    natives.setProp(
      name,
      vm.newFunction(name, () => vm.undefined),
    );
  }
  const load = vm.evalCode(librarySource, libraryName);
  const library = vm.exportHandle(vm.callFunction(load, vm.undefined, natives));
  return { snapshot: vm.snapshot(), library };
}
