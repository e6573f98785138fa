export type { Launch } from "./launch.ts";
export { main } from "./main.ts";
