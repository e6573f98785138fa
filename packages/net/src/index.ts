export { copyBody, exchange } from "./client/exchange.ts";
export { networkCommands } from "./commands.ts";
export { isPrivateAddress } from "./policy/addresses.ts";
export { NetworkError, privateAddressCode } from "./policy/errors.ts";
export { createNetwork } from "./policy/network.ts";
export type { AllowedUrl, NetworkOptions, Transport } from "./policy/options.ts";
