// The registry of steps. Each export becomes a method of a corpus and a name in recipes.
export * from "../extract/steps.ts";
export * from "../clean/steps.ts";
export * from "../words/steps.ts";
export { records } from "../records/step.ts";
