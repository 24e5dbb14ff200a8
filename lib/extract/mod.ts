export type { BlockRow, BlocksOptions } from "./blocks.ts";
export type { CompareOptions, CompareRow } from "./compare.ts";
export type { DomNode, DomParserClass, DomReader, DomResult } from "./dom.ts";
export type { FormatName } from "../core/blocks.ts";
export type { Favor } from "./method.ts";
export type { METHOD_NAMES, MethodName } from "./methods.ts";
export type { ExtractOptions } from "./step.ts";
export type { TemplateRow } from "./site/view.ts";
