// Writes lib/models/tagger.gz: deno run -A tools/words/train_tagger.ts
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { mix } from "../../lib/text/hash.ts";
import { memoized } from "../../lib/words/memo.ts";
import { modelUrl } from "../../lib/words/model_file.ts";
import { lexiconKey, type TagLexicon, TAGS, traitsOf } from "../../lib/words/tagger/features.ts";
import { bestTags, lexiconText, WEIGHTS } from "../../lib/words/tagger/perceptron.ts";
import { type Labelled, trainingSentences } from "./training_text.ts";

const PASSES = 6;
/** Rarer words stay out of the lexicon, so that training meets unknown words too. */
const KNOWN_FROM = 5;
/** A word met this often has shown every tag that it takes. */
const CLOSED_FROM = 150;

function lexiconOf(sentences: readonly Labelled[]): TagLexicon {
  const counts = new Map<string, number[]>();
  const keyOf = memoized(lexiconKey);
  for (const { words, tags } of sentences) {
    words.forEach((word, at) => {
      if (!counts.has(keyOf(word))) counts.set(keyOf(word), TAGS.map(() => 0));
      counts.get(keyOf(word))![TAGS.indexOf(tags[at])]++;
    });
  }
  return new Map([...counts].flatMap(([word, byTag]) => {
    const total = byTag.reduce((sum, count) => sum + count);
    // A tag that a word has only now and then is most likely the teacher's slip.
    const tags = [...byTag.keys()].filter((tag) => byTag[tag] >= Math.max(2, total / 200)).sort((a, b) =>
      byTag[b] - byTag[a]
    );
    return total >= KNOWN_FROM && tags.length > 0 ? [[word, { tags, closed: total >= CLOSED_FROM }] as const] : [];
  }));
}

/** Web text has headings in title case, and writers who use no capitals. Some sentences are added in each style. */
function restyled(sentences: readonly Labelled[]): Labelled[] {
  const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);
  return sentences.flatMap(({ words, tags }, n) => {
    if (n % 40 === 0) return [{ words: words.map((word) => word.toLowerCase()), tags }];
    if (words.length > 10 || n % 8 > 1) return [];
    return [{
      words: words.map((word, at) => at === 0 || (n % 8 === 1 && word !== "n't") ? capitalised(word) : word),
      tags,
    }];
  });
}

/** The weights of an averaged perceptron. */
function train(sentences: readonly Labelled[], lexicon: TagLexicon): Float64Array {
  const traits = memoized((word) => traitsOf(word, lexicon));
  const examples = sentences.map(({ words, tags }) => ({
    words: words.map(traits),
    tags: tags.map((tag) => TAGS.indexOf(tag)),
  }));
  const weights = new Int32Array(WEIGHTS);
  // Each change times the moment it was made, from which the average follows at the end.
  const dated = new Float64Array(WEIGHTS);
  let moment = 0;
  for (let pass = 1; pass <= PASSES; pass++) {
    const order = [...examples.keys()].sort((a, b) =>
      mix(a + pass * examples.length) - mix(b + pass * examples.length)
    );
    let mistakes = 0;
    for (const { words, tags } of order.map((index) => examples[index])) {
      moment++;
      bestTags(words, weights, (at, chosen, rows) => {
        const right = tags[at];
        if (chosen === right || !words[at].candidates.includes(right)) return;
        mistakes++;
        for (const row of rows) {
          weights[row + right]++;
          weights[row + chosen]--;
          dated[row + right] += moment;
          dated[row + chosen] -= moment;
        }
      });
    }
    console.error(`Pass ${pass}: ${mistakes} mistakes`);
  }
  return dated.map((sum, index) => weights[index] - sum / moment);
}

const sentences = await trainingSentences();
const lexicon = lexiconOf(sentences);
const averaged = train([...sentences, ...restyled(sentences)], lexicon);
const weights = Int8Array.from(averaged, (weight) => Math.max(-127, Math.min(127, Math.round(weight))));
const bytes = gzipSync(Buffer.concat([new Uint8Array(weights.buffer), Buffer.from(lexiconText(lexicon))]), {
  level: 9,
});
await Deno.writeFile(modelUrl("tagger"), bytes);
const words = sentences.reduce((sum, sentence) => sum + sentence.words.length, 0);
console.error(`${words} words of training text, ${lexicon.size} in the lexicon, ${bytes.length} bytes`);
