import assert from "node:assert/strict";
import * as fc from "fast-check";
import { learnWrapper } from "winnow/records";

const site = (body) =>
  `<html><head><title>Shop</title></head><body><ul class="menu"><li><a href="/">Home</a></li>` +
  `<li><a href="/help">Help</a></li></ul>${body}<p class="footer">Open daily</p></body></html>`;

const SAWS = [
  { name: "Tenon saw", maker: "Ashby", price: "24.50" },
  { name: "Bow saw", maker: "Birk", price: "9.99" },
  { name: "Coping saw", maker: "Ashby", price: "9.99" },
  { name: "Rip saw", maker: "Corder", price: "31.00" },
];
const PLANES = [
  { name: "Jack plane", maker: "Dunn", price: "64.00" },
  { name: "Block plane", maker: null, price: "28.25" },
  { name: "Router plane", maker: "Eyre & Sons", price: null },
];

const part = (value, html) => value ? html.replace("%", value.replace("&", "&amp;")) : "";
const list = (before, item, after) => (records) => site(before + records.map(item).join("\n") + after);
const LAYOUTS = {
  "cards with classes": list(
    "<div>",
    (r) =>
      `<div class="card"><h3>${r.name}</h3>${part(r.maker, '<span class="brand">%</span>')}` +
      `${part(r.price, '<span class="cost">£% each</span>')}</div>`,
    "</div>",
  ),
  "a bare table": list(
    "<table><tr><th>Tool<th>Maker<th>Price</tr>",
    (r) => `<tr><td>${r.name}</td><td>${part(r.maker, "%")}</td><td>${part(r.price, "%")}</td></tr>`,
    "</table>",
  ),
  "a table with nothing closed": list(
    "<table>",
    (r) => `<tr><td><font size=2>${r.name}<td><font size=2>${part(r.maker, "%")}<td><b>${part(r.price, "%")}`,
    "</table>",
  ),
  "two rows to a record": list(
    "<table>",
    (r) =>
      `<tr><td class="head">${r.name}</td></tr>` +
      `<tr><td>${part(r.maker, "<i>%</i>")} ${part(r.price, "<b>%</b>")}</td></tr>`,
    "</table>",
  ),
  "a definition list": list(
    "<dl>",
    (r) => `<dt>${r.name}</dt>${part(r.maker, "<dd>Maker: %</dd>")}${part(r.price, "<dd>Price: %</dd>")}`,
    "</dl>",
  ),
  "tags with no container": list(
    "",
    (r) => `<B>${r.name}</B> ${part(r.maker, "<U>%</U>")} ${part(r.price, "<I>%</I>")}<BR>`,
    "",
  ),
  "labels in one text node": list(
    "<ol>",
    (r) => `<li><b>${r.name}</b> ${part(r.maker, "Maker: %;")} ${part(r.price, "Price: %;")}</li>`,
    "</ol>",
  ),
  "a table with plain headings and a page counter": (records) =>
    list(
      "<table><tr><td>Tool<td>Maker<td>Price",
      (r) => `<tr><td>${r.name}<td>${part(r.maker, "%")}<td>${part(r.price, "%")}`,
      `<tr><td colspan=3>Page ${records.length} of 9</table>`,
    )(records),
  "classes in another script": list(
    "",
    (r) =>
      `<div class="товар"><p class="имя">${r.name}</p>${part(r.maker, '<p class="фирма">%</p>')}` +
      `${part(r.price, '<p class="цена">%</p>')}<p class="город">Leek</p></div>`,
    "",
  ),
  "icons for labels": list(
    "",
    (r) =>
      `<div class="card"><h3>${r.name}</h3>${part(r.maker, '<p><i class="icon icon-maker"></i> %</p>')}` +
      `${part(r.price, '<p><i class="icon icon-coin"></i> %</p>')}</div>`,
    "",
  ),
  "embedded JSON": (records) =>
    site(`<script id="state">window.state = ${JSON.stringify({ shop: { name: "Shop", items: records } })};</script>`),
};

for (const [layout, pageOf] of Object.entries(LAYOUTS)) {
  for (const count of [4, 2, 1]) {
    Deno.test(`a missing field stays empty and shifts nothing, in ${layout}, from ${count} of 4 records`, async () => {
      const wrapper = await learnWrapper([{ page: pageOf(SAWS), records: SAWS.slice(0, count) }]);
      assert.deepEqual(wrapper.extract(pageOf(SAWS)), SAWS);
      assert.deepEqual(wrapper.extract(pageOf(PLANES)), PLANES);
    });
  }
}

const lines = (r, end) =>
  [`Tool: ${r.name}`, part(r.maker, "Maker: %"), part(r.price, "Price: %")].filter(Boolean).join(end);
const plain = (gap) => (records) => records.map((r) => lines(r, "\n")).join(gap).replace("&amp;", "&");
const BARE_LAYOUTS = {
  "like elements": list(
    "",
    (r) => `<div><p>${r.name}</p>${part(r.maker, "<p>by %</p>")}${part(r.price, "<p>%</p>")}</div>`,
    "",
  ),
  "one text": list("<ol>", (r) => `<li>${r.name}${part(r.maker, " (%)")}${part(r.price, " - $%")}</li>`, "</ol>"),
  "lines between double breaks": list("<div>", (r) => `${lines(r, "<br>")}<br><br>`, "</div>"),
  "paragraphs of plain text": plain("\n\n"),
  "labelled lines of plain text": plain("\n"),
};

for (const [layout, pageOf] of Object.entries(BARE_LAYOUTS)) {
  Deno.test(`with no markup for a field, a missing one shifts nothing, in ${layout}`, async () => {
    const wrapper = await learnWrapper([{ page: pageOf(SAWS), records: SAWS.slice(0, 3) }]);
    assert.deepEqual(wrapper.extract(pageOf([...PLANES, ...SAWS])), [...PLANES, ...SAWS]);
  });
}

Deno.test("a cell is found by its heading when the columns move, and by its place when there are no headings", async () => {
  const cells = (tag, values) => `<tr>${values.map((value) => `<${tag}>${value}`).join("")}`;
  const rows = (order) => SAWS.map((r) => cells("td", order.map((field) => r[field]))).join("");
  const pageOf = (...order) => site(`<table><thead>${cells("th", order)}<tbody>${rows(order)}</table>`);
  const wrapper = await learnWrapper([{ page: pageOf("name", "maker", "price"), records: SAWS }]);
  assert.deepEqual(wrapper.extract(pageOf("maker", "price", "name")), SAWS);
  assert.deepEqual(wrapper.extract(site(`<table><tbody>${rows(["name", "maker", "price"])}</table>`)), SAWS);
});

Deno.test("labelled parts of one line are found in another order", async () => {
  const pageOf = (line) => list("", (r) => `<div class="card"><h3>${r.name}</h3><p>${line(r)}</p></div>`, "")(SAWS);
  const wrapper = await learnWrapper([{ page: pageOf((r) => `Maker: ${r.maker} | Price: ${r.price}`), records: SAWS }]);
  assert.deepEqual(wrapper.extract(pageOf((r) => `Price: ${r.price} | Maker: ${r.maker}`)), SAWS);
});

Deno.test("records may share one line", async () => {
  const records = [{ country: "Congo", code: "242" }, { country: "Costa Rica", code: "506" }];
  const wrapper = await learnWrapper([{ page: site("<div>Congo (242), Costa Rica (506)</div>"), records }]);
  assert.deepEqual(wrapper.extract(site("<div>Costa Rica (506), Congo (242)</div>")), records.toReversed());
});

Deno.test("a comma in a price does not end the value before it", async () => {
  const pageOf = list("<ol>", (r) => `<li>${r.name} by ${r.maker}, $${r.price}</li>`, "</ol>");
  const records = [{ name: "Lathe", maker: "Fell, Gow", price: "1,299.00" }];
  assert.deepEqual((await learnWrapper([{ page: pageOf(SAWS), records: SAWS }])).extract(pageOf(records)), records);
});

Deno.test("a value that never varied in the examples is found where it does", async () => {
  const pageOf = list(
    "<table>",
    (r) => `<tr><td>${r.name}<td class="${r.stock === "Few" ? "no" : "yes"}">${r.stock}`,
    "</table>",
  );
  const records = SAWS.map(({ name }) => ({ name, stock: "Plenty" }));
  const others = [{ name: "Adze", stock: "Few" }, { name: "Awl", stock: "Plenty" }];
  assert.deepEqual((await learnWrapper([{ page: pageOf(records), records }])).extract(pageOf(others)), others);
});

Deno.test("a field that is part of another's text keeps it", async () => {
  const pageOf = list("", (r) => `<div class="card"><h3>${r.title}</h3><p>In stock</p></div>`, "");
  const made = (...years) => years.map((year, n) => ({ title: `${SAWS[n].name} (${year})`, year }));
  const wrapper = await learnWrapper([{ page: pageOf(made("1950", "1961")), records: made("1950", "1961") }]);
  assert.deepEqual(wrapper.extract(pageOf(made("1999", "2003"))), made("1999", "2003"));
});

Deno.test("an advert between the records of a sample is skipped", async () => {
  const advert = '<li class="hit ad"><h3>Buy gold</h3><b>1.00</b></li>';
  const card = (r, n) =>
    `<li class="hit"><h3>${r.name}</h3><b>${r.price}</b></li>${n % 2 ? "" : advert.replace("gold", r.name[0])}`;
  const records = SAWS.map(({ name, price }) => ({ name, price }));
  const pageOf = list("<ol>", card, "</ol>");
  const wrapper = await learnWrapper([{ page: pageOf(records), records: records.slice(0, 3) }]);
  assert.deepEqual(wrapper.extract(pageOf(records.toReversed())), records.toReversed());
});

Deno.test("records that were never closed, and so lie within each other, are told apart", async () => {
  const pageOf = list("", (r) => `<div class="card"><h3>${r.name}</h3>${part(r.price, '<b class="cost">%</b>')}`, "");
  const [saws, planes] = [SAWS, PLANES.toReversed()].map((all) => all.map(({ name, price }) => ({ name, price })));
  for (const count of [4, 3]) {
    const wrapper = await learnWrapper([{ page: pageOf(saws), records: saws.slice(0, count) }]);
    assert.deepEqual(wrapper.extract(pageOf([...planes, ...saws])), [...planes, ...saws]);
  }
});

Deno.test("fields are found in an order that no example had", async () => {
  const item = (name, ...facts) => `<div><h3>${name}</h3>${facts.map((fact) => `<p>${fact}</p>`).join("")}</div>`;
  const page = site(SAWS.map((r) => item(r.name, `<b>Maker:</b> ${r.maker}`, `<b>Price:</b> ${r.price}`)).join(""));
  const wrapper = await learnWrapper([{ page, records: SAWS }]);
  assert.deepEqual(
    wrapper.extract(site(item("Adze", "<b>Weight:</b> 2.10", "<b>Price:</b> 40.00", "<b>Maker:</b> Fell"))),
    [{ name: "Adze", maker: "Fell", price: "40.00" }],
  );
});

Deno.test("lines of plain text and lines between breaks are records", async () => {
  for (const [before, gap, after] of [["", "\n", ""], ['<p class="codes">', "<br>", "</p>"]]) {
    const pageOf = (...lines) => before + lines.join(gap) + after;
    const records = [{ country: "Congo", code: "242" }, { country: "Costa Rica", code: "506" }];
    const wrapper = await learnWrapper([{ page: pageOf("Congo (+242)", "Costa Rica (+506)"), records }]);
    assert.deepEqual(
      wrapper.extract(pageOf("Spain (+34)", "New Zealand (+64)")),
      [{ country: "Spain", code: "34" }, { country: "New Zealand", code: "64" }],
    );
  }
});

Deno.test("a link is read as written, in full or in part, as the example gave it", async () => {
  const pageOf = (...numbers) =>
    `<link rel="canonical" href="https://shop.example/saws/">` +
    site(
      numbers.map((n) => `<div class="card"><a href="../item?n=${n}&amp;ref=a">Saw ${"ABCD"[n % 4]}</a></div>`).join(
        "",
      ),
    );
  const record = (n) => ({
    link: `../item?n=${n}&ref=a`,
    url: `https://shop.example/item?n=${n}&ref=a`,
    number: `${n}`,
  });
  const wrapper = await learnWrapper([{ page: pageOf(101, 102), records: [record(101), record(102)] }]);
  assert.deepEqual(wrapper.extract(pageOf(7, 3000)), [record(7), record(3000)]);
});

Deno.test("a list within a record may be longer, shorter or empty, and keeps equal values", async () => {
  for (
    const tagsOf of [(tags) => tags.map((tag) => `<a class="tag">${tag}</a>`).join(" "), (tags) => tags.join(", ")]
  ) {
    const pageOf = list("", (r) => `<article><h2>${r.name}</h2><p class="tags">${tagsOf(r.tags)}</p></article>`, "");
    const records = [{ name: "Bow saw", tags: ["garden", "steel"] }, { name: "Rip saw", tags: ["steel"] }];
    const others = [{ name: "Adze", tags: ["old", "old", "green wood"] }, { name: "Awl", tags: [] }];
    assert.deepEqual((await learnWrapper([{ page: pageOf(records), records }])).extract(pageOf(others)), others);
  }
});

Deno.test("records nest within records", async () => {
  const branch = (b) => `<li><span class="town">${b.town}</span> ${part(b.phone, '<span class="tel">%</span>')}</li>`;
  const pageOf = list(
    "",
    (r) => `<section><h2>${r.name}</h2><ul>${r.branches.map(branch).join("")}</ul></section>`,
    "",
  );
  const records = [
    { name: "Ashby", branches: [{ town: "Leek", phone: "555 0101" }, { town: "Ely", phone: "555 0102" }] },
    { name: "Birk", branches: [{ town: "Ely", phone: "555 0103" }] },
  ];
  const others = [
    { name: "Corder", branches: [{ town: "Wem", phone: null }, { town: "Rye", phone: "555 0104" }] },
    { name: "Dunn", branches: [] },
  ];
  assert.deepEqual((await learnWrapper([{ page: pageOf(records), records }])).extract(pageOf(others)), others);
});

Deno.test("a heading is repeated in each record under it", async () => {
  const pageOf = (groups) =>
    site(
      Object.entries(groups).map(([kind, names]) =>
        `<h2>${kind}</h2><ul class="tools">${names.map((name) => `<li>${name}</li>`).join("")}</ul>`
      ).join(""),
    );
  const recordsOf = (groups) =>
    Object.entries(groups).flatMap(([kind, names]) => names.map((name) => ({ kind, name })));
  const shown = { Cutting: ["Bow saw", "Rip saw"], Shaping: ["Adze", "Rasp"] };
  const other = { Boring: ["Awl"], Holding: ["Vice", "Clamp", "Dog"] };
  const wrapper = await learnWrapper([{ page: pageOf(shown), records: recordsOf(shown) }]);
  assert.deepEqual(wrapper.extract(pageOf(other)), recordsOf(other));
});

Deno.test("an advert that the example skipped is skipped on other pages", async () => {
  const card = (r, more = "") => `<li class="hit${more}"><h3>${r.name}</h3><b>${r.price}</b></li>`;
  const pageOf = (records) =>
    site(`<ol>${card({ name: "Buy gold", price: "1.00" }, " paid")}${records.map((r) => card(r)).join("")}</ol>`);
  const records = SAWS.map(({ name, price }) => ({ name, price }));
  const wrapper = await learnWrapper([{ page: pageOf(records), records }]);
  assert.deepEqual(wrapper.extract(pageOf([{ name: "Awl", price: "3.20" }])), [{ name: "Awl", price: "3.20" }]);
});

Deno.test("an advert above the first records of a sample is skipped too", async () => {
  const card = (r, kind) => `<li class="hit" data-testid="${kind}"><h3>${r.name}</h3><b>${r.price}</b></li>`;
  const pageOf = (records) =>
    site(
      `<ol>${card({ name: "Buy gold", price: "1.00" }, "paid")}${records.map((r) => card(r, "free")).join("")}</ol>`,
    );
  const records = SAWS.map(({ name, price }) => ({ name, price }));
  const wrapper = await learnWrapper([{ page: pageOf(records), records: records.slice(0, 2) }]);
  assert.deepEqual(wrapper.extract(pageOf(records)), records);
});

Deno.test("a signature is left out of a post, whether or not the post has one", async () => {
  const post = (user, text, signed) =>
    `<div class="post"><a class="user">${user}</a><div class="body">${text}` +
    `${signed ? `<div class="signature">Yours, ${signed}</div>` : ""}</div></div>`;
  const page = site(post("ann", "Clear skies.", "A.") + post("bob", "Cloud here.") + post("cy", "Rain.", "C."));
  const records = [{ user: "ann", text: "Clear skies." }, { user: "bob", text: "Cloud here." }, {
    user: "cy",
    text: "Rain.",
  }];
  const wrapper = await learnWrapper([{ page, records }]);
  assert.deepEqual(
    wrapper.extract(site(post("di", "<div>Two</div><b>lines</b> here.", "D.") + post("ed", "Fog."))),
    [{ user: "di", text: "Two\nlines here." }, { user: "ed", text: "Fog." }],
  );
});

Deno.test("the order of pages and of records does not change the wrapper", async () => {
  const pageOf = LAYOUTS["cards with classes"];
  const examples = [{ page: pageOf(SAWS), records: SAWS }, { page: pageOf(PLANES), records: PLANES }];
  const expected = (await learnWrapper(examples)).toJSON();
  const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
  await fc.assert(
    fc.asyncProperty(shuffled(SAWS), shuffled(PLANES), async (saws, planes) => {
      const wrapper = await learnWrapper([{ ...examples[1], records: planes }, { ...examples[0], records: saws }]);
      assert.deepEqual(wrapper.toJSON(), expected);
    }),
    { seed: 8, numRuns: 8 },
  );
});

Deno.test("adverts and menus are left out, though the example page had none like its records", async () => {
  const item = (name, mark = "") =>
    `<li class="hit"><a href="/${name}">${name}</a><p>All about the ${name}.</p>${mark}</li>`;
  const recordOf = (name) => ({ name, about: `All about the ${name}.` });
  const names = ["saw", "plane", "chisel", "awl"];
  const wrapper = await learnWrapper({
    page: `<ul>${names.map((name) => item(name)).join("")}</ul>`,
    records: names.map(recordOf),
  });
  const page = `<nav><ul>${item("home")}</ul></nav><ul class="top-ads">${item("loan")}</ul>` +
    `<ul>${item("casino", "<i>Sponsored</i>")}${item("rasp")}${item("file")}</ul>`;
  assert.deepEqual(wrapper.extract(page), ["rasp", "file"].map(recordOf));
});

Deno.test("a title is read whole where the search terms in it are bold", async () => {
  const pageOf = (...titles) =>
    `<ol>${titles.map((title, at) => `<li><a href="/${at}">${title}</a> - a site`).join("")}</ol>`;
  const records = [{ title: "Bow saws", url: "/0" }, { title: "Jack planes", url: "/1" }];
  const wrapper = await learnWrapper({ page: pageOf("Bow saws", "Jack planes"), records });
  const found = wrapper.extract(pageOf("<b>Chisel</b> sets", "Old <b>chisel</b> handles"));
  assert.deepEqual(found.map(({ title }) => title), ["Chisel sets", "Old chisel handles"]);
});

Deno.test("an opening post that is marked up unlike the replies is a record too", async () => {
  const pageOf = ([first, ...replies]) =>
    `<article class="question"><b>${first.by}</b><p>${first.text}</p></article><h2>Replies</h2><div>${
      replies.map(({ by, text }) => `<div class="reply"><b>${by}</b><p>${text}</p></div>`).join("")
    }</div>`;
  const thread = (...names) => names.map((by) => ({ by, text: `This is what ${by.toLowerCase()}s think.` }));
  const records = thread("Otter", "Heron", "Vole", "Newt"), others = thread("Swift", "Wren");
  assert.deepEqual((await learnWrapper({ page: pageOf(records), records })).extract(pageOf(others)), others);
});
