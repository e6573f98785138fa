import { conclude } from "../conclude.ts";
import { checkLayers } from "../layers.ts";

conclude("layers", checkLayers(process.cwd()));
