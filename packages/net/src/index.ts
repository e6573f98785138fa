export {
  copyBody,
  type Exchange,
  type ExchangeOptions,
  exchange,
  type HttpHeader,
  type HttpRequest,
} from "./client/exchange.ts";
export { networkCommands } from "./commands.ts";
export { isPrivateAddress } from "./policy/addresses.ts";
export { NetworkError, type NetworkFault, privateAddressCode } from "./policy/errors.ts";
export { createNetwork } from "./policy/network.ts";
export type { AllowedUrl, NetworkOptions, Transport, TransportInit } from "./policy/options.ts";
