// Making a formatter takes far longer than using one.
let fractions: Intl.NumberFormat | undefined;
let wholes: Intl.NumberFormat | undefined;

/** A number as it is shown: whole with its thousands marked, or else to three figures. */
export function formatNumber(value: number): string {
  const isFraction = !Number.isInteger(value) && Math.abs(value) < 100;
  // Starting Intl takes 9 ms, which a short run would spend on its summary alone.
  if (Number.isSafeInteger(value)) return String(value).replace(/\B(?=(?:\d{3})+$)/g, ",");
  if (isFraction) return (fractions ??= new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 })).format(value);
  return (wholes ??= new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 })).format(value);
}

/** "1 page", "1,313 pages". */
export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Any value of a row, as text. */
export function formatValue(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (typeof value === "string") return value;
  if (typeof value === "number") return formatNumber(value);
  if (Array.isArray(value)) return value.slice(0, 100).map(formatValue).join(", ");
  return Deno.inspect(value, { breakLength: Infinity });
}

/** The text without what a terminal would obey: control characters, and those that turn the rest of a line round. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** The start of the text on one line, with an ellipsis if there was more than `length`. */
export function excerpt(text: string, length: number): string {
  const start = text.trimStart().slice(0, 4 * length);
  const line = printable(start).trimEnd().replace(/\s+/g, (space) => space.includes("\n") ? " ¶ " : " ");
  if (line.length <= length) return line;
  const lastSpace = line.lastIndexOf(" ", length - 1);
  const cut = line.slice(0, lastSpace > length * 0.8 ? lastSpace : length - 1);
  return `${cut.isWellFormed() ? cut : cut.slice(0, -1)}…`;
}
