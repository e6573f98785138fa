// What `npm start` does before it runs the command line: install if need be, and build.
import { pnpm } from "./pnpm.js";

pnpm(["run", "--silent", "build:quiet"]);
