// What the classic methods offer besides `learnWrapper(examples, { method })`.
export { mediate, type MediateOptions } from "./ariadne/mediator.ts";
export { type OutlineRow, readOutline } from "./ariadne/read_outline.ts";
export { type AutomatonOptions, delimiterAutomaton } from "./automaton.ts";
export { drawStates, type StateDiagram } from "./diagram.ts";
export { type Confidence, learnFromOracle, type Oracle, type OracleResult, pacBound } from "./oracle.ts";
export { comparePrices, type PriceRow } from "./shopbot/prices.ts";
export { learnShop, type Offer, Shop, type ShopJson, type ShopOptions } from "./shopbot/shop.ts";
export type { SearchForm } from "./shopbot/forms.ts";
export type { Manners } from "./shopbot/visitor.ts";
