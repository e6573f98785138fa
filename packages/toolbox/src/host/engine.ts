import { spawnSync } from "node:child_process";

const ping = `require("node:http").get({ socketPath: process.argv[1], path: "/_ping" }, (reply) => process.exit(+(reply.statusCode !== 200)))`;

/** Whether Docker or Podman answers at this socket. A toolbox is made without waiting, so another process asks. */
export function answers(socket: string): boolean {
  return spawnSync(process.execPath, ["-e", ping, socket], { env: {}, stdio: "ignore", timeout: 3000 }).status === 0;
}
