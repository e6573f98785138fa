import { connectToParent, HostError, type HostLine } from "@x/bridge/guest";
import type { Job } from "../job.ts";
import { borrowedCalls } from "./borrowed.ts";
import type { Emscripten } from "./emscripten.ts";
import { startInterpreter } from "./interpreter.ts";
import { ShellFiles } from "./shell-files.ts";
import { LocalTime } from "./zones.ts";

const [home = "", ...directories] = process.argv.slice(2);
const localTime = new LocalTime();
const borrowed = borrowedCalls(localTime);
const pyodide = await startInterpreter(home, localTime.imports);
const emscripten: Emscripten = Reflect.get(pyodide, "_module");
localTime.emscripten = emscripten;
const packages = directories.map(mountPackages);
const host = connectToParent();
host.encode = (text) => Buffer.from(text, "latin1");
await host.complete(() => run(host.call("start")));

function run(job: Job): number {
  meterMemory(host);
  new ShellFiles(emscripten, host).install(job.cwd);
  const unreachable = (): never => {
    throw new emscripten.FS.ErrnoError(emscripten.ERRNO_CODES.ENETDOWN!);
  };
  Object.assign(emscripten.SOCKFS.websocket_sock_ops, {
    connect: unreachable,
    bind: unreachable,
    listen: unreachable,
    sendmsg: unreachable,
  });
  // Python looks here for a signal every so often.
  const signals = {
    get 0(): number {
      host.flushStale();
      return 0;
    },
    set 0(_: number) {},
  };
  pyodide.setInterruptBuffer(signals as unknown as Int32Array);

  let status = 1;
  const setStatus = (value: number): void => {
    status = value;
  };
  pyodide.registerJsModule("_nacre_line", { job: JSON.stringify({ ...job, packages }), request, setStatus });
  try {
    emscripten._PyRun_SimpleString(emscripten.stringToNewUTF8("__import__('_nacre_main').main()"));
    // As for the native program, 120 says that output could not be flushed.
    return emscripten._Py_FinalizeEx() < 0 ? 120 : status;
  } catch (error) {
    throw error instanceof HostError
      ? error
      : new HostError("EIO", `the interpreter failed: ${(error as Error).message}`);
  }
}

/** Gives where Python finds the directory, which is among the standard library's, and so read-only. */
function mountPackages(root: string, index: number): string {
  const { FS } = emscripten;
  const point = `/lib/python3.14/packages/${index}`;
  FS.mkdirTree(point);
  FS.mount(FS.filesystems.NODEFS, { root }, point);
  return point;
}

function meterMemory(line: HostLine): void {
  line.useMemory(emscripten.HEAP8.length);
  const { grow } = WebAssembly.Memory.prototype;
  // Pyodide does not give out its memory.
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number): number {
    line.useMemory(this.buffer.byteLength + pages * 65_536);
    return grow.call(this, pages);
  };
}

function request(name: string, args: string, hex: string): string {
  const isBorrowed = Object.hasOwn(borrowed, name);
  try {
    const [values, data] = [JSON.parse(args) as never[], Buffer.from(hex, "hex")];
    const { value, bytes = [] } = isBorrowed ? borrowed[name]!(data, ...values) : host.request(name, values, data);
    return JSON.stringify({ value, bytes: Buffer.from(bytes).toString("hex") });
  } catch (error) {
    if (!(error instanceof HostError || isBorrowed)) throw error;
    const { code = "EINVAL", message } = error as HostError;
    return JSON.stringify({ error: { code, message } });
  }
}
