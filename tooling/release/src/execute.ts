import { execFile } from "node:child_process";

export interface ExecuteOptions {
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
}

const timeout = 15 * 60_000;

/** Runs a program with no input and gives its output. Unless it succeeds, this rejects with all that it printed. */
export function execute(argv: readonly string[], { cwd, env }: ExecuteOptions = {}): Promise<string> {
  const options = { cwd, env: { ...usersEnvironment(), ...env }, timeout, maxBuffer: 2 ** 26 };
  return new Promise((resolve, reject) => {
    const child = execFile(argv[0]!, argv.slice(1), options, (error, stdout, stderr) => {
      if (error) reject(new Error(`${argv.join(" ")} failed (${error.signal ?? error.code})\n${stdout}${stderr}`));
      else resolve(stdout);
    });
    child.stdin?.end();
  });
}

/** pnpm adds a path through which `require` would find every library of the workspace. */
function usersEnvironment(): NodeJS.ProcessEnv {
  return { ...process.env, NODE_PATH: undefined };
}

export function npmInstall(cwd: string, args: readonly string[], env?: ExecuteOptions["env"]): Promise<string> {
  return execute(["npm", "install", "--prefix", cwd, "--no-audit", "--no-fund", "--prefer-offline", ...args], {
    cwd,
    env,
  });
}
