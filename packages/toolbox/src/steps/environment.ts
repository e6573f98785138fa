import { defaultPath } from "@x/kernel";

export const homeDirectory = "/home/user";

/** What every step starts with. */
export const environment = { HOME: homeDirectory, USER: "user", PATH: defaultPath, LANG: "C.UTF-8" };

/** Nobody is there to close an editor or type a password. */
export const unattended = { GIT_EDITOR: "true", GIT_TERMINAL_PROMPT: "0" };

/** Told that they are offline, programs fail at once and say what is missing, instead of trying again and again. */
export const offline = { CARGO_NET_OFFLINE: "true", GOPROXY: "off", npm_config_offline: "true" };
