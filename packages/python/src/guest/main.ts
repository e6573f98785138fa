import { connectToParent, HostError, type HostLine } from "@x/host-node/guest";
import type { Job } from "../job.ts";
import type { Emscripten } from "./emscripten.ts";
import { startInterpreter } from "./interpreter.ts";
import { ShellFiles } from "./shell-files.ts";

const pyodide = await startInterpreter(process.argv[2] ?? "");
const emscripten: Emscripten = Reflect.get(pyodide, "_module");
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
  pyodide.registerJsModule("_nacre_line", { job: JSON.stringify(job), request, setStatus });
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
  try {
    const { value, bytes = [] } = host.request(name, JSON.parse(args), Buffer.from(hex, "hex"));
    return JSON.stringify({ value, bytes: Buffer.from(bytes).toString("hex") });
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    return JSON.stringify({ error: { code: error.code, message: error.message } });
  }
}
