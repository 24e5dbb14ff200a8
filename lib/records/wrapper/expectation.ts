import type { Expectation } from "./format.ts";

/** A field that this share of the examples had is missed when it is absent. */
export const USUAL = 0.9;

/** A text of more characters than this is a passage. A shorter one may be a name, a label or a figure. */
export const PASSAGE_LENGTH = 60;

/** A text that is one amount of money. */
export const PRICE = /^\p{Sc}\s?\d[\d.,]*$|^\d[\d.,]*\s?\p{Sc}$/u;

/** The coarse kind of a value. A `mixed` value mixes words and digits, as dates, sizes and addresses do. */
export function shapeOf(value: string): Expectation["shape"] {
  if (/^(https?:|\.{0,2}\/|#)\S*$|^[^\s/?]*[/?]\S*$/.test(value) && /[a-z#]/.test(value)) return "link";
  if (/^\S+\.(html?|php|aspx?|pdf|jpe?g|png|gif|webp)$/.test(value)) return "link";
  if (value.length > PASSAGE_LENGTH) return "words";
  const digits = value.replace(/\P{Nd}/gu, "").length, letters = value.replace(/\P{L}/gu, "").length;
  if (digits > 0 && letters === 0) return "number";
  return digits * 8 >= letters && digits > 0 ? "mixed" : "words";
}

/** Sums up the values that a field had in a share `present` of the records. */
export function expectationOf(values: readonly string[], present: number): Expectation {
  const [commonest] = [...Map.groupBy(values, shapeOf)].sort((a, b) => b[1].length - a[1].length || compare(a, b));
  const lengths = values.map((value) => value.length).sort((a, b) => a - b);
  return {
    shape: commonest[0],
    length: [lengths[0], lengths.at(-1)!],
    present: Math.round(present * 100) / 100,
    ...values.length === 1 && values[0].length <= 200 && { example: values[0] },
  };
}

function compare([a]: [string, unknown], [b]: [string, unknown]): number {
  return a < b ? -1 : 1;
}

/** From 0 to 1, how much a value resembles those of the examples. */
export function plausibility(value: string, { shape, length: [shortest, longest] }: Expectation): number {
  const found = shapeOf(value);
  const shapeFit = found === shape
    ? 1
    : [found, shape].includes("mixed") && ![found, shape].includes("link")
    ? 0.6
    : 0.3;
  const ratio = Math.max(shortest / value.length, value.length / Math.max(longest, 1));
  return shapeFit * Math.min(1, Math.sqrt(4 / ratio));
}
