// Made-up bookshops in several styles of markup, with the right record of each page.
const FIRST = "Paul Ada Ivo Mina Tom Ruth Omar Lena José Kit Nora Sam".split(" ");
const LAST = "Kent Quill Marsh Okafor Reed Vance Ito Lund Pérez Shaw Bell Crane Frost".split(" ");
const WORDS = ("tide salt moss harbour winter garden letter river stone lantern orchard signal island bridge meadow " +
  "copper shadow voyage market thunder").split(" ");
const PUBLISHERS = ["Gull Press", "Weir & Lock", "Little, Green and Company", "Tern Books", "Osprey House"];
const MONTHS = ["January", "March", "May", "June", "August", "November"];

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const slug = (text) => text.toLowerCase().replace(/\P{L}+/gu, "-");
const paragraphs = (book) => book.description.map((text) => `<p>${text}</p>`).join("\n");
const each = (items, write, separator = "") => items.map(write).join(separator);

/** The book with this number. The first is as plain as can be, so it hides what later pages hold. */
export function bookAt(number) {
  let state = Math.imul(number + 7, 2654435761);
  const below = (count) => {
    state = Math.imul(state ^ state >>> 15, 2246822507) + 374761393 | 0;
    return (state >>> 8) % count;
  };
  const pick = (items) => items[below(items.length)];
  const some = (count, make) => Array.from({ length: count }, make);
  const sometimes = (oneIn) => below(oneIn) === 0 && number > 0;
  const title = () => `${pick(["The ", "", "A "])}${some(3, () => capital(pick(WORDS))).join(" ")}`;
  const sentence = () => `${capital(some(8 + below(8), () => pick(WORDS)).join(" "))}.`;
  const person = () => `${pick(FIRST)} ${pick(LAST)}`;
  const price = () => `$${10 + below(20)}.${pick(["25", "49", "95"])}`;
  return {
    title: title(),
    authors: number === 0 ? ["Paul Kent"] : [...new Set(some(pick([1, 1, 2, 3]), person))],
    edited: sometimes(6),
    series: sometimes(4) && `${capital(pick(WORDS))} Tales`,
    price: number === 0 || sometimes(4) ? "$9.99" : price(),
    ebook: number === 0 ? "$9.99" : below(4) > 0 && `$${2 + below(7)}.49`,
    isbn: `978${1_000_000_000 + number * 7919}`,
    publisher: pick(PUBLISHERS),
    date: `${pick(MONTHS)} ${1990 + below(30)}`,
    format: pick(["Paperback", "Paperback", "Hardcover"]),
    description: sometimes(12) ? [] : some(number === 0 ? 1 : pick([1, 2, 4]), () => some(2, sentence).join(" ")),
    category: capital(pick(WORDS)),
    reviews: some(below(3), () => ({ by: person(), text: sentence() })),
    others: some(4, () => ({ title: title(), author: person(), price: price(), id: below(100_000) })),
  };
}

const frame = (book, body, head = "") =>
  `<!doctype html><html><head><title>${book.title} | Folio</title>${head}</head><body>
  <div><a href="/">Folio</a> <a href="/new">New books</a> <a href="/cart">Cart (0)</a></div>${body}
  <div>Phone: 555 0100. All prices include tax.</div></body></html>`;

/** Each shop's page for a book. */
export const SHOPS = {
  "named parts": (book) =>
    frame(
      book,
      `<main><h1 class="title">${book.title}</h1>
      <p class="byline">${book.edited ? "Edited by" : "By"} ${
        each(book.authors, (name) => `<a href="/author/${slug(name)}">${name}</a>`, ", ")
      }${book.series ? `, <a href="/series/${slug(book.series)}">${book.series}</a>` : ""}</p>
      <div class="buy"><span class="price">${book.price}</span> <button>Add to cart</button></div>
      <div class="copy">${paragraphs(book)}
        <p><b>Related Categories:</b> <a href="/c/${book.category}">${book.category}</a></p></div>
      <dl><dt>Publisher</dt><dd>${book.publisher}</dd><dt>Published</dt><dd>${book.date}</dd>
        <dt>ISBN-13</dt><dd>${book.isbn}</dd></dl></main>
      <aside>${
        book.ebook ? `<div class="ebook">Also as an e-book <span class="price">${book.ebook}</span></div>` : ""
      }</aside>
      <section class="reviews">${
        each(book.reviews, ({ by, text }) => `<div class="review"><b>${by}</b><p>${text}</p></div>`)
      }</section>
      <section class="shelf"><h2>Readers picked</h2>${
        each(book.others, ({ title, price, id }) =>
          `<div class="card"><a href="/book/${id}"><img src="/${id}.jpg"><h3 class="title">${title}</h3></a>
          <span class="price">${price}</span></div>`)
      }</section>`,
    ),

  "layout tables": (book) =>
    frame(
      book,
      `<table><tr><td><a href="/fiction">Fiction</a><br><a href="/poetry">Poetry</a></td><td>
      <table><tr><td><img src="/covers/${book.isbn}.gif"></td><td><font size="4"><b>${book.title}</b></font><br>
        ${book.edited ? "Edited By" : "By"}: ${
        each(book.authors, (name) => `<a href="/find?Ntt=${encodeURI(name)}&Ntk=author">${name}</a>`, ", ")
      }<br>${book.series ? `<a href="/find?Ntt=${book.series}&Ntk=series">${book.series}</a><br>` : ""}
        ${book.publisher} / ${book.date} / ${book.format}</td></tr>
      <tr><td></td><td><b>Our Price:</b> <span class="amount">${book.price}</span></td></tr></table>
      <table><tr><td><b>Product Description</b></td></tr><tr><td>${book.description.join("<br><br>")}</td></tr></table>
      <table><tr><td><b>Format:</b> ${book.format}<br><b>ISBN-13:</b> ${book.isbn}<br></td></tr></table></td>
      <td>${
        book.ebook
          ? `<table><tr><td><a href="/item/e${book.isbn}">eBook</a> <span class="amount">${book.ebook}</span></td></tr></table>`
          : ""
      }<table>${
        each(book.others, ({ title, author, price, id }) =>
          `<tr><td><a href="/item/${id}"><img src="/covers/${id}.gif"></a></td>
          <td><a href="/item/${id}">${title}</a><br>${author}<br><span class="amount">${price}</span></td></tr>`)
      }</table></td></tr></table>`,
    ),

  "a byline in the heading": (book) =>
    frame(
      book,
      `<div id="formats"><h4>Other formats</h4><ul>${
        book.ebook ? `<li><a href="/e/${book.isbn}">E-book</a> <span class="price">${book.ebook}</span></li>` : ""
      }</ul></div>
      <div id="product"><h1>${book.title} <em>${book.edited ? "edited by" : "by"} ${
        each(book.authors, (name) => `<a href="/results?ATH=${name}">${name}</a>`, " and ")
      }${book.series ? ` (<a href="/results?SID=${book.series}">${book.series}</a>)` : ""}</em></h1>
      <div class="offer"><span class="price">${book.price}</span> online</div>
      <ul class="facts">${book.series ? `<li>Series: ${book.series}</li>` : ""}<li>Publisher: ${book.publisher}</li>
        <li>Pub. Date: ${book.date}</li><li>ISBN-13: ${book.isbn}</li></ul>
      <div class="tab">${book.description.length > 0 ? "<h3>Synopsis</h3>" : ""}${paragraphs(book)}
        <h3>Customer Reviews</h3>${each(book.reviews, ({ by, text }) => `<p>${text} <i>${by}</i></p>`)}</div></div>
      <div><h4>Customers also bought</h4><ul>${
        each(book.others, ({ title, id }) => `<li><a href="/p/${id}">${title}</a></li>`)
      }</ul></div>`,
    ),

  "links that all look alike": (book) => {
    const link = (text) => `<a href="/find?q=${encodeURI(text)}">${text}</a>`;
    const offer = (price) => `<span class="offer">Our Price: <b>${price}</b></span>`;
    return frame(
      book,
      `<div>${book.ebook ? `Start reading on your e-reader for <b class="price">${book.ebook}</b>` : ""}</div>
      <div><h1>${book.title}</h1><div class="small">${
        book.edited ? `Edited by ${book.authors.join(", ")}` : `By: ${each(book.authors, link, ", ")}`
      }<br>${book.series ? `More in ${link(book.series)}<br>` : ""}${link(book.publisher)} / ${book.date}</div>
      ${offer(book.price)}<div class="head">Product Description</div><div class="text">${
        book.description.join("<p>")
      }</div>
      <div class="head">Product Information</div><p>ISBN 10: ${book.isbn.slice(3)} / ISBN 13: ${book.isbn}</p></div>
      <div>${
        each(book.others, ({ title, price, id }) => `<div><a href="/p/${id}">${title}</a><br>${offer(price)}</div>`)
      }</div>`,
    );
  },

  "generated names": (book) =>
    frame(
      book,
      `<div class="css-1a2b3c"><h1 class="css-9z8y7x">${book.title}</h1>
      <div class="css-4d5e6f">${book.edited ? "Edited by" : "By"} ${book.authors.join(", ")}</div>
      <div class="css-7g8h9i"><span>$</span><span>${book.price.slice(1, -3)}</span><sup>${
        book.price.slice(-3)
      }</sup></div>
      <div class="css-2k3l4m">${paragraphs(book)}</div>
      <div class="css-5n6o7p">${
        each(
          [["Format", book.format], ["Publisher", `${book.publisher} (${book.date})`]],
          ([name, value]) => `<div class="flex"><span class="bold">${name}</span><span>${value}</span></div>`,
        )
      }</div></div>
      <div class="css-8q9r0s">${
        each(
          book.others,
          ({ title, author, id }) =>
            `<div class="css-3t4u5v"><a href="/dp/${id}">${title}</a><div class="css-4d5e6f">By ${author}</div></div>`,
        )
      }</div>`,
      `<script type="application/ld+json">${
        JSON.stringify({ "@type": "Book", name: book.title, isbn: book.isbn })
      }</script>`,
    ),
};

/** The first pages of a shop, as rows with their books. */
export function pagesOf(shop, count) {
  const books = Array.from({ length: count }, (_, number) => bookAt(number));
  return { books, pages: books.map((book, number) => ({ id: String(number), html: SHOPS[shop](book) })) };
}
