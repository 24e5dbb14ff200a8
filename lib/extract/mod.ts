export type { BlockRow, BlocksOptions } from "./blocks.ts";
export type { CompareOptions, CompareRow } from "./compare.ts";
export type { DomReader, DomResult } from "./dom.ts";
export type { FormatName } from "../core/blocks.ts";
export type { MethodName } from "./methods.ts";
export type { ExtractOptions } from "./step.ts";
