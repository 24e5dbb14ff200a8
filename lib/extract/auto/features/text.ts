import { CUES } from "../vocabulary.ts";
import { READ_LENGTH, Sign, signAt, SIGNS } from "../wording.ts";
import { PAGE_FEATURES, type Sheet } from "./table.ts";

const Feature = PAGE_FEATURES.declare(
  "inTitle",
  "inDescription",
  "words",
  "commasPerWord",
  "digitShare",
  "capitalShare",
  "symbolShare",
  "colons",
  "separators",
  "copyrightSigns",
  "lastSign",
);
const FIRST_CUE = PAGE_FEATURES.declareEach("cue", CUES);

/** What each unit's own text is like, and how far it repeats the title and the description. */
export function describeText(sheet: Sheet, doubted: readonly number[]): void {
  const { reading: { page: { text, blocks }, units, wording }, tokens, rows, width } = sheet;
  const { counts, tokens: { starts } } = wording;
  for (const unit of doubted) {
    const at = unit * width, signs = unit * SIGNS, block = units.firstBlock[unit], last = blocks.end[block] - 1;
    const read = Math.min(READ_LENGTH, last + 1 - blocks.start[block]), words = starts[unit + 1] - starts[unit];
    const trailsOff = text.startsWith("..", last - 2) || text[last - 1] === "…";
    rows[at + Feature.inTitle] = sheet.inTitle[unit];
    rows[at + Feature.inDescription] = sheet.inDescription[unit];
    rows[at + Feature.words] = words;
    rows[at + Feature.commasPerWord] = counts[signs + Sign.comma] / words;
    rows[at + Feature.digitShare] = counts[signs + Sign.digit] / read;
    rows[at + Feature.capitalShare] = counts[signs + Sign.upper] / read;
    rows[at + Feature.symbolShare] = counts[signs + Sign.other] / read;
    rows[at + Feature.colons] = counts[signs + Sign.colon];
    rows[at + Feature.separators] = counts[signs + Sign.separator];
    rows[at + Feature.copyrightSigns] = counts[signs + Sign.copyright];
    rows[at + Feature.lastSign] = trailsOff ? Sign.ellipsis : signAt(text, last);
    for (let cue = 0; cue < CUES.length; cue++) {
      rows[at + FIRST_CUE + cue] = (tokens.cues[unit] >> 4 * cue & 15) / (words + 4);
    }
  }
}
