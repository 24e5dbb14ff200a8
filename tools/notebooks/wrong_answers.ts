const LARDER = 'const comments = readPages("../data/pages/larder").extract';
const CRAWL = "const options = { delay: 0, sitemaps: false,";

/** For each exercise of each lesson in turn, answers that a student might well give, and that its check must refuse. */
export const WRONG_ANSWERS: Readonly<Record<string, readonly (readonly string[])[]>> = {
  "01-the-whole-walk.ipynb": [
    [
      'const flat = clean.dropSentences(["harbour"]);',
      'const flat = clean.dropSentences(["harbour master"]);',
      'const flat = clean.filter((row) => !row.text.includes("has fed the town"));',
    ],
    ["const pattern = /sign up/;", 'const pattern = "newsletter";', 'const pattern = "Sign up for our";'],
  ],
  "02-html-to-text.ipynb": [
    [
      `${LARDER}({ select: "p", drop: ".entry-content" });`,
      `${LARDER}({ select: ".comment" });`,
      `${LARDER}({ select: "#comments", drop: "b, a" });`,
    ],
    [
      'const linkShare = (element) => element.querySelector("a").textContent.length / element.textContent.length;',
      'const linkShare = (element) => element.querySelectorAll("a").length / element.childNodes.length;',
      'const linkShare = (p) => [...p.children].map((a) => a.innerHTML).join("").length / p.textContent.length;',
    ],
  ],
  "03-repeats-and-duplicates.ipynb": [
    [
      'const warranties = unique.dropSentences(["subscribe"]);',
      "const warranties = unique;",
      'const warranties = unique.dropRepeats({ only: ["guaranteed"] });',
    ],
    ["const twoSites = unique.sample(20);", 'const twoSites = unique.sample(2, { by: "page" });'],
    [
      "const containment = (a, b) => b.size / a.union(b).size;",
      "const containment = (a, b) => a.intersection(b).size / b.size;",
      "const containment = (a, b) => Math.min(1, b.size / a.size);",
    ],
  ],
  "04-words.ipynb": [
    ["const review = blunt.tokenize();", 'const review = blunt.tokenize().dropStopwords({ keep: ["is"] });'],
    [
      'const pair = ["Universe", "University"];',
      'const pair = ["universes", "universities"];',
      'const pair = ["cat", "cats"];',
      'const pair = ["good", "better"];',
    ],
    [
      'const nouns = (text) => tag(text).filter(([, tag]) => tag === "NN").map(([word]) => word);',
      'const nouns = (text) => tag(text).filter(([, tag]) => tag.startsWith("NN"));',
    ],
  ],
  "05-exploring.ipynb": [
    [
      "const howMany = counts.length / 2;",
      "let sum = 0; const howMany = counts.findIndex(({ count }) => (sum += count) >= tokens.length / 2);",
    ],
    [
      "const cosine = (a, b) => dot(a, b) / (dot(a, a) * dot(b, b));",
      "const cosine = (a, b) => dot(a, b) / dot(a, a);",
      "const cosine = (a, b) => dot(a, b) / (a.size * b.size) ** 0.5;",
    ],
    [
      'const schoolNotSport = labelled.keyness({ by: "desk", target: "schools" });',
      'const schoolNotSport = labelled.keyness({ by: "desk", target: "sport", reference: "schools" });',
      'const schoolNotSport = labelled.keyness({ by: "desk", target: "schools", reference: "weather" });',
    ],
  ],
  "06-getting-pages.ipynb": [
    [
      "const addressOf = (href, base) => new URL(href, base).href.split(/[?#]/)[0];",
      'const addressOf = (href, base) => new URL(href, base).href.replace("#news", "");',
      "const addressOf = (href, base) => new URL(href, base).pathname + new URL(href, base).search;",
    ],
    [`${CRAWL} depth: 2, exclude: "/about.html" };`, `${CRAWL} depth: 0 };`],
  ],
  "07-exporting.ipynb": [
    [
      "const cell = JSON.stringify;",
      'const cell = (text) => `"${text.replace(\'"\', \'""\')}"`;',
      "const cell = (text) => text.includes('\"') ? `\"${text.replaceAll('\"', '\"\"')}\"` : text;",
    ],
    ['const typical = words.keyness({ by: "site" }).head(12);', 'const typical = words.tfidf({ by: "site", top: 3 });'],
  ],
  "08-records.ipynb": [
    [
      'const details = await learnWrapper({ page: products[0], records: { category: "Home" } }, { from: found });',
      'const details = await learnWrapper({ page: products[0], records: { category: "Planes and shaves" } }, { many: false });',
    ],
    [
      'const ferries = delimiterAutomaton({ port: ["<p>", ","], time: ["[", "]"] });',
      'const ferries = delimiterAutomaton({ port: ["To", "["], time: ["[", "]"] });',
    ],
    ['const schema = { country: "name", code: "code" };', 'const schema = { country: "name", capital: "seat" };'],
  ],
  "09-retrieval.ipynb": [
    [
      'const toEmbed = ({ title, text }) => title + "\\n" + text;',
      'const toEmbed = ({ headings, text }) => headings + "\\n" + text;',
      'const toEmbed = ({ headings, text }) => headings.join("\\n") + "\\n" + text;',
    ],
  ],
};
