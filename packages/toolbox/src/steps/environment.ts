import { defaultPath } from "@x/kernel";

export const homeDirectory = "/home/user";

/** What every step starts with. */
export const environment = { HOME: homeDirectory, USER: "user", PATH: defaultPath, LANG: "C.UTF-8" };

/** Nobody is there to close an editor or type a password. */
export const unattended = { GIT_EDITOR: "true", GIT_TERMINAL_PROMPT: "0" };
