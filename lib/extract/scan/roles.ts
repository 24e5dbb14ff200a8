/** What the class names of common generators, highlighters and typesetters say of an element. */

/** The bits of `elements.roles`. A name is only a claim: the code that acts on it checks the element's content too. */
export const Role = {
  formula: 1,
  /** A block of code, perhaps without `pre`. */
  code: 2,
  /** One line of code. */
  line: 4,
  lineNumber: 8,
  /** A button or a title, where it stands inside code. */
  toolbar: 16,
  /** A heading's link to itself. */
  permalink: 32,
  /** Words that sighted readers do not see: a hint for screen readers, or a tooltip. */
  hint: 64,
  icon: 128,
  /** A warning, tip or other box. */
  callout: 256,
  /** A footnote, its marker, or a list of them. */
  note: 512,
} as const;

/** Whole class names, matched without regard to case, hyphens and underscores. */
const NAMES: [role: number, names: string][] = [
  [Role.formula, "mwe-math-element mjx-chtml arithmatex ql-formula ltx_Math"],
  [Role.code, "highlight codehilite chroma hljs shiki prism-code prettyprint sourceCode programlisting code codeblock"],
  [Role.code, "syntaxhighlighter dp-highlighter CodeMirror-code cm-content view-lines ace_text-layer crayon-pre"],
  [Role.code, "enlighter-code fragment whitespace-pre"],
  [Role.line, "line code-line token-line cm-line ec-line view-line ace_line CodeMirror-line blob-code"],
  [Role.lineNumber, "ln lnt gl line-number line-numbers line-num hljs-ln-numbers blob-num pre-numbering select-none"],
  [Role.permalink, "headerlink header-anchor heading-anchor anchor anchor-link anchorjs-link hash-link permalink"],
  [Role.hint, "element-invisible assistive-text mw-editsection mw-cite-backlink"],
  [Role.hint, "twoslash-popup-container tooltiptext tooltip-text hover-info"],
  [Role.line, "highlight-line gatsby-highlight-code-line sh-line table-row"],
  [Role.callout, "note tip hint warning caution danger important attention notecard custom-block markdown-alert"],
  [Role.callout, "alert-info alert-warning alert-danger starlight-aside admonitionblock"],
  [Role.note, "ltx_note margin-note side-note foot-note"],
];

/** Words that count wherever hyphens or underscores set them apart in a class name. */
const WORDS: [role: number, words: string][] = [
  [Role.formula, "katex mathjax math latex tex equation eqn"],
  [Role.lineNumber, "gutter gutters lineno linenos linenodiv linenumber linenumbers nums"],
  [Role.toolbar, "copy copybutton clipboard toolbar header"],
  [Role.hint, "sr sronly screen screenreader visually visuallyhidden offscreen a11y"],
  [Role.icon, "icon icons symbols"],
  [Role.callout, "admonition callout"],
  [Role.note, "footnote footnotes endnote endnotes sidenote sidenotes marginnote footnoteref noteref fnref"],
];

/** Each letter and digit in lower case, and 0 for other bytes. */
const FOLDED = Uint8Array.from(
  { length: 256 },
  (_, byte) => /[a-z\d]/i.test(String.fromCharCode(byte)) ? byte | 32 : 0,
);

// Every class of every element is looked up, so names are hashed where they lie, without making strings.
const SLOTS = 4096;
const HASHES = new Int32Array(SLOTS), NAME_ROLES = new Uint16Array(SLOTS), WORD_ROLES = new Uint16Array(SLOTS);

function step(hash: number, letter: number): number {
  return Math.imul(hash, 131) + letter | 0;
}

function slotOf(hash: number): number {
  let slot = hash & SLOTS - 1;
  while (HASHES[slot] !== hash && HASHES[slot] !== 0) slot = slot + 1 & SLOTS - 1;
  return slot;
}

for (const [groups, roles] of [[NAMES, NAME_ROLES], [WORDS, WORD_ROLES]] as const) {
  for (const [role, names] of groups) {
    for (const name of names.split(" ")) {
      const hash = [...name].map((letter) => FOLDED[letter.charCodeAt(0)]).filter(Boolean).reduce(step, 0);
      roles[slotOf(hash)] |= role;
      HASHES[slotOf(hash)] = hash;
    }
  }
}

/** The roles that the value of a `class` attribute claims. The byte at `to` is the one that ends the value. */
export function rolesOfClass(bytes: Uint8Array, from: number, to: number): number {
  let roles = 0, name = 0, word = 0;
  for (let at = from; at <= to; at++) {
    const letter = FOLDED[bytes[at]];
    if (letter !== 0) {
      name = step(name, letter);
      word = step(word, letter);
      continue;
    }
    roles |= WORD_ROLES[slotOf(word)];
    word = 0;
    if (bytes[at] > 32 && at < to) continue;
    roles |= NAME_ROLES[slotOf(name)];
    name = 0;
  }
  return roles;
}

/** The roles of custom elements, by tag name. */
export const ROLES_OF_TAGS: Readonly<Record<string, number>> = {
  "mjx-container": Role.formula,
  "math-renderer": Role.formula,
  "mml:math": Role.formula,
  "m:math": Role.formula,
  "d-math": Role.formula,
  "d-footnote": Role.note,
  "mat-icon": Role.icon,
  "md-icon": Role.icon,
};

/** The roles that an attribute gives by being there. */
export const ROLES_OF_ATTRIBUTES: Readonly<Record<string, number>> = {
  "data-latex": Role.formula,
  "data-tex": Role.formula,
  "data-math": Role.formula,
  "data-formula": Role.formula,
  "data-mathml": Role.formula,
  "data-line": Role.line,
  "data-callout": Role.callout,
};
