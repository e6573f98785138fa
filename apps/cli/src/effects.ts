export { checkEffects } from "@x/permit/effects";
