// Small pages in the markup of common generators, each with the Markdown that it should give.
const r = String.raw;

const mathMl = (tex, more = "") =>
  `<math${more}><semantics><mrow><mi>x</mi></mrow><annotation encoding="application/x-tex">${tex}</annotation></semantics></math>`;
const katex = (tex) =>
  `<span class="katex"><span class="katex-mathml">${
    mathMl(tex)
  }</span><span class="katex-html" aria-hidden="true">x</span></span>`;
const FRACTION = "<mfrac><mn>37</mn><mn>80</mn></mfrac>";
const glyph = (tag, code) => `<mjx-${tag}><mjx-c class="mjx-c${code}"></mjx-c></mjx-${tag}>`;
const drawn = (tag, code) => `<g data-mml-node="${tag}"><use data-c="${code}"></use></g>`;
const stack = (...layers) =>
  `<span class="vlist-t"><span class="vlist">${layers.map((layer) => `<span>${layer}</span>`).join("")}</span></span>`;

/** Formulas inside a sentence, and their LaTeX. */
export const INLINE_FORMULAS = {
  "KaTeX": [katex("a &lt; b_1"), "a < b_1"],
  "KaTeX's drawing alone": [
    `<span class="katex"><span class="katex-html"><span class="mfrac">${stack("80", "", "37")}</span></span></span>`,
    r`\frac{37}{80}`,
  ],
  "MathJax 2, as served": [`<script type="math/tex">a<1</script>`, "a<1"],
  "MathJax 2, typeset": [
    `<span class="MathJax_Preview">x2</span><span class="MathJax" id="MathJax-Element-1-Frame"><nobr><span class="math">x2</span></nobr><span class="MJX_Assistive_MathML"><math><mi>x</mi></math></span></span><script type="math/tex" id="MathJax-Element-1">x^2</script>`,
    "x^2",
  ],
  "MathJax 2, without its script": [
    `<span class="MathJax_SVG" data-mathml="&lt;math&gt;${
      FRACTION.replaceAll("<", "&lt;")
    }&lt;/math&gt;"><svg></svg></span>`,
    r`\frac{37}{80}`,
  ],
  "MathJax 3, with MathML": [
    `<mjx-container class="MathJax"><mjx-math></mjx-math><mjx-assistive-mml><math>${FRACTION}</math></mjx-assistive-mml></mjx-container>`,
    r`\frac{37}{80}`,
  ],
  "MathJax 3, in HTML": [
    `<mjx-container><mjx-math><mjx-msup>${glyph("mi", "1D465")}<mjx-script>${
      glyph("mn", "32")
    }</mjx-script></mjx-msup></mjx-math></mjx-container>`,
    "x^{2}",
  ],
  "MathJax 3, in SVG": [
    `<mjx-container><svg><g data-mml-node="msub">${drawn("mi", "211D")}${drawn("mn", "32")}</g></svg></mjx-container>`,
    r`\mathbb{R}_{2}`,
  ],
  "MathML": [`<math>${FRACTION}</math>`, r`\frac{37}{80}`],
  "MathML with a prefix": [`<mml:math>${FRACTION.replace(/<(\/?)/g, "<$1mml:")}</mml:math>`, r`\frac{37}{80}`],
  "MathML that is malformed": ["<math><mfrac><mn>3</mn><mn>7</mn><mn>8</mn></mfrac></math>", "3 7 8"],
  "MathML for screen readers only": [`<span class="sr-only"><math>${FRACTION}</math></span>`, r`\frac{37}{80}`],
  "LaTeXML": [r`<math class="ltx_Math" alttext="\alpha_{t}" display="inline"><mi>α</mi></math>`, r`\alpha_{t}`],
  "Wikipedia": [
    r`<span class="mwe-math-element"><span class="mwe-math-mathml-inline" style="display: none;">${
      mathMl(r`{\displaystyle a\neq 0}`)
    }</span><img class="mwe-math-fallback-image-inline" alt="{\displaystyle a\neq 0}" src="/a.svg"></span>`,
    r`a\neq 0`,
  ],
  "an image's alt": [r`<img src="/f.png" alt="\sqrt{2}">`, r`\sqrt{2}`],
  "WordPress's image": [`<img src="https://s0.example/latex.php?latex=a+%2B+b&amp;bg=fff" alt="">`, "a + b"],
  "an image's query": [r`<img src="https://latex.example/gif.latex?\dpi{110}&space;a+b">`, "a+b"],
  "an image of class tex": [`<img class="tex" src="/f.png" alt="n">`, "n"],
  "Sphinx": [r`<span class="math notranslate">\(a_i\)</span>`, "a_i"],
  "Pandoc": [`<span class="math inline">a + b</span>`, "a + b"],
  "an attribute": [`<span data-math="e^x"><span>e</span><span>x</span></span>`, "e^x"],
  "brackets in the text": [r`\(a_1 * \beta\)`, r`a_1 * \beta`],
  "dollars in the text": [r`$a_1 * \beta$`, r`a_1 * \beta`],
};

/** Formulas on a line of their own, each of which is `a_1^2`. */
export const DISPLAYED_FORMULAS = {
  "KaTeX": `<p><span class="katex-display">${katex("a_1^2")}</span></p>`,
  "MathJax 2":
    `<div class="MathJax_Display"><span class="MathJax">a</span></div><script type="math/tex; mode=display">% <![CDATA[\na_1^2 %]]></script>`,
  "MathML": mathMl("a_1^2", ' display="block"'),
  "Wikipedia": `<dl><dd><span class="mwe-math-element">${mathMl(r`{\displaystyle a_1^2}`)}</span></dd></dl>`,
  "Sphinx": `<div class="math">\n\\[a_1^2\\]</div>`,
  "Sphinx's image": `<div class="math"><p><img src="/m.png" alt="a_1^2"></p></div>`,
  "the text": "<p>$$\na_1^2\n$$</p>",
  "a table": `<table class="ltx_equation"><tr><td></td><td>${mathMl("a_1^2", ' display="block"')}</td></tr></table>`,
};

export const CODE = "if a:\n\n    b(1)";
const LINES = CODE.split("\n");
const lines = (write, between = "") => LINES.map((line, index) => write(line, index + 1)).join(between);
const hard = (line) => line.replaceAll(" ", "&nbsp;");

/** Blocks of code, each of which is {@link CODE} in Python. */
export const CODE_BLOCKS = {
  "Pygments, in a table":
    `<div class="highlight-python"><table class="highlighttable"><tr><td class="linenos"><div class="linenodiv"><pre>1\n2\n3</pre></div></td><td class="code"><div class="highlight"><pre>${CODE}\n</pre></div></td></tr></table></div>`,
  "Pygments, inline": `<div class="highlight-python"><div class="highlight"><pre>${
    lines((line, n) => `<span class="linenos">${n}</span>${line}\n`)
  }</pre></div></div>`,
  "Chroma": `<div class="highlight"><pre class="chroma"><code data-lang="python">${
    lines((line, n) => `<span class="line"><span class="ln">${n}</span><span class="cl">${line}\n</span></span>`)
  }</code></pre></div>`,
  "Chroma, with styles for classes": `<pre><code class="language-python">${
    lines((line, n) =>
      `<span style="display:flex"><span style="user-select:none">${n}</span><span>${line}\n</span></span>`
    )
  }</code></pre>`,
  "Chroma, in a table without classes": `<table><tr><td><pre><code>${
    lines((_, n) => `<span>${n}\n</span>`)
  }</code></pre></td><td><pre><code class="language-python">${CODE}</code></pre></td></tr></table>`,
  "Rouge":
    `<div class="language-python highlighter-rouge"><div class="highlight"><pre class="highlight"><code><table class="rouge-table"><tbody><tr><td class="rouge-gutter gl"><pre class="lineno">1\n2\n3\n</pre></td><td class="rouge-code"><pre>${CODE}\n</pre></td></tr></tbody></table></code></pre></div></div>`,
  "Hexo": `<figure class="highlight python"><table><tr><td class="gutter"><pre>${
    lines((_, n) => `<span class="line">${n}</span><br>`)
  }</pre></td><td class="code"><pre>${
    lines((line) => `<span class="line">${line}</span><br>`)
  }</pre></td></tr></table></figure>`,
  "Prism":
    `<div class="code-toolbar"><pre class="line-numbers language-python"><code>${CODE}<span class="line-numbers-rows"><span></span></span></code></pre><div class="toolbar"><div><span>Python</span></div><div><button>Copy</button></div></div></div>`,
  "Prism in React": `<pre class="prism-code language-python"><code>${
    lines((line) => `<span class="token-line"><span class="token">${line}</span><br></span>`)
  }</code></pre>`,
  "Prism without pre": `<div class="prism-code language-python">${
    lines((line) => `<div class="token-line"><span class="token">${line}</span></div>`, "\n  ")
  }</div>`,
  "highlight.js with numbers": `<pre><code class="hljs python"><table class="hljs-ln">${
    lines((line, n) =>
      `<tr><td class="hljs-ln-numbers"><div data-line-number="${n}"></div></td><td class="hljs-ln-code">${
        line || " "
      }</td></tr>`
    )
  }</table></code></pre>`,
  "highlight.js without pre": `<code class="hljs language-python">${CODE}</code>`,
  "Shiki":
    `<div class="language-python"><button class="copy"></button><span class="lang">python</span><pre class="shiki"><code>${
      lines((line) => `<span class="line">${line}</span>`, "\n")
    }</code></pre><div class="line-numbers-wrapper">${
      lines((_, n) => `<span class="line-number">${n}</span><br>`)
    }</div></div>`,
  "Shiki, minified": `<pre data-language="python"><code>${
    lines((line) => `<span data-line>${line}</span>`)
  }</code></pre>`,
  "Expressive Code": `<figure><pre data-language="python"><code>${
    lines((line, n) =>
      `<div class="ec-line"><div class="gutter"><div class="ln">${n}</div></div><div class="code">${
        line || "\n"
      }</div></div>`
    )
  }</code></pre><div class="copy"><button><div></div></button></div></figure>`,
  "SyntaxHighlighter, as served": `<pre class="brush: python; gutter: true">${CODE}</pre>`,
  "SyntaxHighlighter":
    `<div class="syntaxhighlighter python"><div class="toolbar"><span><a href="#">?</a></span></div><table><tbody><tr><td class="gutter">${
      lines((_, n) => `<div class="line number${n}">${n}</div>`)
    }</td><td class="code"><div class="container">${
      lines((line) => `<div class="line"><code>${hard(line || " ")}</code></div>`, "\n")
    }</div></td></tr></tbody></table></div>`,
  "CodeMirror 5": `<div class="CodeMirror" data-lang="python"><div class="CodeMirror-code">${
    lines((line, n) =>
      `<div><div class="CodeMirror-gutter-wrapper"><div class="CodeMirror-linenumber">${n}</div></div><pre class="CodeMirror-line"><span>${
        line || "&#8203;"
      }</span></pre></div>`
    )
  }</div></div>`,
  "CodeMirror 6": `<div class="cm-editor"><div class="cm-gutters">${
    lines((_, n) => `<div class="cm-gutterElement">${n}</div>`)
  }</div><div class="cm-content" data-language="python">${
    lines((line) => `<div class="cm-line">${line || "<br>"}</div>`)
  }</div></div>`,
  "an editor under a title, all in pre":
    `<pre><div><div><div>Python</div><button>Run</button></div><div class="cm-content">${
      lines((line) => `<span>${line}</span>`, "<br>")
    }</div></div></pre>`,
  "a gist": `<table class="highlight" data-tagsearch-lang="Python">\n${
    lines((line, n) =>
      `<tr>\n  <td class="blob-num" data-line-number="${n}"></td>\n  <td class="blob-code js-file-line">${
        line || "\n"
      }</td>\n</tr>\n`
    )
  }</table>`,
  "rows with bare numbers": `<pre lang="python">${
    lines((line, n) => `<div class="flex"><span>${n}</span><div>${line}</div></div>`)
  }</pre>`,
  "lines made by a style": `<pre class="python">${lines((line) => `<span style="display:block">${line}</span>`)}</pre>`,
  "an item to a line": `<pre class="prettyprint lang-python"><ol class="linenums">${
    lines((line) => `<li><span>${line || " "}</span></li>`)
  }</ol></pre>`,
  "React's highlighter": `<pre><code class="language-python">${
    lines((line, n) =>
      `<span class="comment linenumber react-syntax-highlighter-line-number">${n}</span><span>${line}\n</span>`
    )
  }</code></pre>`,
  "a button inside": `<pre><button>Copy</button><code class="lang-python">${CODE}</code></pre>`,
  "a label over it": `<div><div><span>python</span><button>Copy code</button></div><pre>${CODE}</pre></div>`,
  "preformatted by a style": `<div><code class="language-python" style="white-space: pre">${CODE}</code></div>`,
  "line breaks in a paragraph": `<p><code class="python">${lines(hard, "<br>\n")}</code></p>`,
};

const [A, B] = ["The plate gives the year.", "See the ledger."];
const both = (write, between = "") => [A, B].map((note, index) => write(index + 1, note)).join(between);
const story = (marker, notes = "") =>
  `<p>It was built in 1958${marker(1, A)} and relined twice.${marker(2, B)} It holds.</p>${notes}`;
const raised = (n) => `<sup id="r${n}"><a href="#n${n}">${n}</a></sup>`, bare = (n) => `<sup>${n}</sup>`;

export const WITH_NOTES = `It was built in 1958[^1] and relined twice.[^2] It holds.\n\n[^1]: ${A}\n\n[^2]: ${B}`;

/** Texts with two notes, each of which is {@link WITH_NOTES}. */
export const FOOTNOTES = {
  "a list": story(
    raised,
    `<div class="footnotes"><hr><ol>${
      both((n, note) => `<li id="n${n}"><p>${note} <a href="#r${n}">↩︎</a></p></li>`)
    }</ol></div>`,
  ),
  "Wikipedia": story(
    (n) =>
      `<sup id="cite_ref-${n}" class="reference"><a href="#cite_note-${n}"><span>[</span>${n}<span>]</span></a></sup>`,
    `<ol class="references">${
      both((n, note) =>
        `<li id="cite_note-${n}"><span class="mw-cite-backlink">^ <a href="#cite_ref-${n}"><sup>a</sup></a></span> <span>${note}</span></li>`
      )
    }</ol>`,
  ),
  "Sphinx": story(
    (n) => `<a class="footnote-reference" href="#f${n}" id="id${n}"><span>[</span>${n}<span>]</span></a>`,
    `<aside class="footnote-list">${
      both((n, note) =>
        `<aside class="footnote" id="f${n}"><span class="label">[<a href="#id${n}">${n}</a>]</span><p>${note}</p></aside>`
      )
    }</aside>`,
  ),
  "tables": story(
    raised,
    both((n, note) =>
      `<table class="footnote" id="n${n}"><tr><td><a href="#r${n}">[${n}]</a></td><td>${note}</td></tr></table>`
    ),
  ),
  "terms": story(raised, `<dl>${both((n, note) => `<dt id="n${n}">${n}</dt><dd><p>${note}</p></dd>`)}</dl>`),
  "Texinfo": story(
    (n) => `<a class="footnote" href="#FOOT${n}"><sup>${n}</sup></a>`,
    both((n, note) => `<h5><a id="FOOT${n}" href="#DOCF${n}">(${n})</a></h5><p>${note}</p>`),
  ),
  "Substack": story(
    (n) =>
      `<a class="footnote-anchor" id="footnote-anchor-${n}" href="https://a.example/p/tank#footnote-${n}">${n}</a>`,
    both((n, note) =>
      `<div class="footnote"><a id="footnote-${n}" href="#footnote-anchor-${n}">${n}</a><div class="footnote-content"><p>${note}</p></div></div>`
    ),
  ),
  "Word": story(
    (n) => `<a href="#_ftn${n}" name="_ftnref${n}"><span>[${n}]</span></a>`,
    both((n, note) => `<p><a href="#_ftnref${n}" name="_ftn${n}">[${n}]</a> ${note}</p>`),
  ),
  "Org": story(
    raised,
    both((n, note) =>
      `<div class="footdef"><sup><a id="n${n}" href="#r${n}">${n}</a></sup> <div class="footpara"><p>${note}</p></div></div>`
    ),
  ),
  "lines of one paragraph": story(
    (n) => `[<a href="#f${n}n">${n}</a>]`,
    `<p>${both((n, note) => `[<a name="f${n}n">${n}</a>] ${note}`, "<br>")}</p>`,
  ),
  "empty anchors": story(raised, both((n, note) => `<a name="n${n}"></a><p>${n}. ${note}</p>`)),
  "hidden asides": story(raised, both((n, note) => `<aside id="n${n}" hidden>${note}</aside>`)),
  "links that lead nowhere": story(
    raised,
    `<section class="footnotes"><ol>${both((_, note) => `<li>${note}`)}</ol></section>`,
  ),
  "raised numbers": story(bare, both((n, note) => `<p><sup>${n}</sup>${note}</p>`)),
  "bold numbers after a rule": story(bare, `<hr>${both((n, note) => `<p><strong>${n}</strong> ${note}</p>`)}`),
  "a list in an aside": story(bare, `<aside><ol>${both((_, note) => `<li>${note}`)}</ol></aside>`),
  "typed brackets": story((n) => `[${n}]`, both((n, note) => `<p>[${n}] ${note}</p>`)),
  "the margin, as Tufte CSS has it": story((n, note) =>
    `<label for="s${n}" class="margin-toggle sidenote-number"></label><input type="checkbox" id="s${n}" class="margin-toggle"><span class="sidenote">${note}</span>`
  ),
  "the margin, with numbers": story((n, note) =>
    `<sup class="sidenote-ref">${n}</sup><span class="sidenote"><sup>${n}</sup> ${note}</span>`
  ),
  "the margin and a list": story(
    (n, note) => `${raised(n)}<span class="sidenote">${n}. ${note}</span>`,
    `<ol>${both((n, note) => `<li id="n${n}">${note}`)}</ol>`,
  ),
  "a pop-up": story((n, note) =>
    `<span class="inline-footnote">${n}<span class="footnoteContent" style="display:none">${note}</span></span>`
  ),
  "LaTeXML": story((n, note) =>
    `<span class="ltx_note ltx_role_footnote"><sup class="ltx_note_mark">${n}</sup><span class="ltx_note_outer"><span class="ltx_note_content"><sup class="ltx_note_mark">${n}</sup><span class="ltx_tag">${n}</span>${note}</span></span></span>`
  ),
  "Wikidot": story(
    (n) => `<sup class="footnoteref"><a href="javascript:;" class="footnoteref">${n}</a></sup>`,
    `<div class="footnotes-footer">${
      both((n, note) => `<div class="footnote-footer"><a href="javascript:;">${n}</a>. ${note}</div>`)
    }</div>`,
  ),
  "a journal": story(
    (n) => `<sup><a href="/articles/tank#ref-${n}">${n}</a></sup>`,
    `<ol>${both((n, note) => `<li><span>${n}.</span><p id="ref-${n}">${note}</p></li>`)}</ol>`,
  ),
  "Asciidoctor": story(
    (n) => `<sup class="footnote">[<a id="r${n}" class="footnote" href="#n${n}">${n}</a>]</sup>`,
    both((n, note) => `<div class="footnote" id="n${n}"><a href="#r${n}">${n}</a>. ${note}</div>`),
  ),
  "mdBook, with names": story(
    (n) => `<sup class="footnote-reference"><a href="#note-${n}">see_${n}</a></sup>`,
    both((n, note) => `<div class="footnote-definition" id="note-${n}"><sup>${n}</sup><p>${note}</p></div>`),
  ),
  "a WordPress plug-in": story(
    (n) =>
      `<span id="e${n}" class="easy-footnote-margin-adjust"></span><span class="easy-footnote"><a href="#b${n}"><sup>${n}</sup></a></span>`,
    `<ol>${both((n, note) => `<li><span id="b${n}"></span>${note}<a href="#e${n}"></a></li>`)}</ol>`,
  ),
  "a forum's editor": story(
    (n) => `<span class="footnote-reference" id="fnref${n}"><sup><a href="#fn${n}">[${n}]</a></sup></span>`,
    `<ol class="footnotes">${
      both((n, note) =>
        `<li id="fn${n}"><span class="footnote-back-link"><sup><strong><a href="#fnref${n}">^</a></strong></sup></span><div class="footnote-content"><p>${note}</p></div></li>`
      )
    }</ol>`,
  ),
  "controls that open a box": story(
    (n) => `<span class="footnote-button" aria-controls="n${n}">${n}</span>`,
    both((n, note) => `<div id="n${n}" style="display:none">${note}</div>`),
  ),
  "a column beside the text": story(
    (n) => `<span class="sidenote-ref">${n}</span>`,
    `<div class="margin">${both((n, note) => `<div class="sidenote"><span>${n}</span>${note}</div>`)}</div>`,
  ),
  "the margin, inside its number": story((_, note) =>
    `<span class="sidenote-number"><small class="sidenote">${note}</small></span>`
  ),
  "a checkbox": story((n, note) =>
    `<label class="footnote" for="c${n}">${n}</label><input id="c${n}" type="checkbox"><span class="footnote-body">${note}</span>`
  ),
  "links that only a style raises": story(
    (n) => `<a href="#${n}">${n}</a>`,
    both((n, note) => `<p id="${n}">${n}. ${note}</p>`),
  ),
  "a plain list": story(bare, `<ol>${both((_, note) => `<li>${note}`)}</ol>`),
  "labels beside the notes": story(
    raised,
    both((n, note) => `<div><div>${n}</div><div id="n${n}">${note}</div></div>`),
  ),
  "Distill": story((_, note) => `<d-footnote>${note}</d-footnote>`),
  "an attribute": story((n, note) => `<span class="footnote" data-note="${note}">${n}</span>`),
};
