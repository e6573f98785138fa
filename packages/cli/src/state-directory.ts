import { homedir } from "node:os";
import { join } from "node:path";

/** Where the program keeps what outlasts it. The directory may not exist yet. */
export function stateDirectory(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local/state"), "nacre");
}
