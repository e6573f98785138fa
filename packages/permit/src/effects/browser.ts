/** The declarations of effects would add a twentieth to a page's download, so there only commands are judged. */
export { checkScript as checkEffects } from "../static/check-script.ts";
