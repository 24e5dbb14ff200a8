import assert from "node:assert/strict";
import { readPages } from "winnow";
import { scratch } from "../support.ts";
import { assertRewrites, textsOf } from "./sites.ts";

/** Checks texts in which ⟦…⟧ marks what must go. */
function assertRedacts(texts) {
  const cases = texts.map((text) => [text.replace(/[⟦⟧]/g, ""), text.replace(/⟦.*?⟧/g, "X")]);
  return assertRewrites((corpus) => corpus.redact({ replacement: "X" }), cases);
}

Deno.test("redact() names what it replaces, and can be limited to one kind", async () => {
  const text = "a@b.example (81.2.69.142), +44 20 7946 0958";
  await assertRewrites((corpus) => corpus.redact(), [[text, "[EMAIL] ([IP]), [PHONE]"]]);
  await assertRewrites((corpus) => corpus.redact("ip"), [[text, "a@b.example ([IP]), +44 20 7946 0958"]]);
});

Deno.test("redact() finds e-mail addresses however they are spelt", () =>
  assertRedacts([
    "Write to ⟦ann.o'neill+news@mail.example.co.uk⟧.",
    "⟦ann [at] example [dot] org⟧, ⟦jörg@müller.example⟧, ⟦ann＠example.org⟧",
    "请联系⟦ann@example.cn⟧获取",
    "⟦an\u200bn@exam\u00adple.org⟧ and ⟦bo\u2060@\u200bexample.\u200borg⟧ write",
    "⟦ann\u180e@exa\ufe0fmple.org⟧ and ⟦b\u034fo@example.org⟧",
    "/find?q=ask%20⟦ann%40example%2Eorg⟧",
    "logo@2x.png, @ann, react@18.2.0",
  ]));

Deno.test("redact() finds phone numbers as people write them", () =>
  assertRedacts([
    "Ring ⟦+44 20 7946 0958⟧, ⟦(202) 555-0143⟧ or ⟦202.555.0143⟧.",
    "Büro: ⟦030 / 1234567⟧, ⟦01 23 45 67 89⟧ ou ⟦13812345678⟧",
    "⟦415-555-2671x12⟧ or ⟦415-555-2671 ext. 12⟧ or ⟦(415) 5552671⟧ (⟦415-555-2671⟧)",
    "⟦415-555-2671⟧,⟦415-555-2672⟧ and ⟦415-555-2671⟧/⟦415-555-2672⟧ ⟦415-555-2673⟧",
    "⟦+14155552671⟧,⟦+14155552672⟧",
    "To order: ⟦800-555-2671⟧",
    "To order: ⟦030 / 76 888 0⟧. Order: ⟦1-800-555-0199⟧",
    "Tel - ⟦4155552671⟧. Phone — ⟦5550143⟧. 📞 ⟦5550144⟧. Call us today at ⟦4155552672⟧",
    "Telefoonnummer: ⟦201234567⟧",
    "Tel. ⟦030 / 76 888 0⟧, Fax ⟦+49 (0)30 76 888-11⟧",
    "Tel: ⟦555 0143⟧, ⟦555 0144⟧ or ⟦5550145⟧",
    "Phone\t⟦4155552671⟧\nOrders\t4155552671",
    "Staff\t2nd floor\nName\tTel\nAnn\t⟦4155552671⟧\nBo\tnone\nCy\t⟦4155552672⟧",
    "☎️ ⟦5550144⟧ at pH 7.1234567",
    "Phone:\n⟦4155552671⟧",
    "Name\tMobile\tAccount\nAnn\t⟦4155552671⟧\t4155552671\nBo\t⟦4155552672⟧\t4155552672",
    "⟦+44 20 7946 0958⟧ 24 hours a day, or ⟦1-800-555-2671⟧ 7 days a week",
    "⟦415\u200b-555\u00ad-2671⟧, ⟦０３－１２３４－５６７８⟧, ⟦0044 20 7946 0958⟧, ⟦020 7946 0958⟧",
    "⟦8 (495) 123-45-67⟧ or ⟦(11) 91234-5678⟧ or ⟦138 1234 5678⟧ or ⟦01.23.45.67.89⟧",
    "Ligue: ⟦01 23 45 67 89⟧ de 9h à 18h, 2024-03-25 ⟦415-555-2671⟧",
  ]));

Deno.test("redact() knows a national number by its page's language or domain", async () => {
  const text = "Llame al 912 34 56 78.";
  const pages = [{ text, language: "es" }, { text, url: "https://tienda.example.es/" }, { text, language: "de" }];
  assert.deepEqual(await textsOf(readPages(pages).redact()), ["Llame al [PHONE].", "Llame al [PHONE].", text]);
});

Deno.test("redact() leaves other numbers alone", () =>
  assertRedacts([
    "On 2024-03-15 at 12:30:45, and 01.02.2024, it rose by 1,234,567.89 to +1 000 000.",
    "ISBN 978-0-306-40615-7, ISBN 0306406152, 1999-2004, pi is 3.14159265358, +3.14159265358",
    "ISBN-10\n0735211299",
    "Boston, MA 02134-1234, and Beverly Hills, CA 90210-1234",
    "I0325 12:34:56.789012 1234 main.go, 03-25 12:34:56.123 1234 5678 I, 01/02/24 0930 1234",
    "[10/Oct/2023:13:55:36 +0100] 200 2326, 13:55:36 +0200 2023 1234, 1711370096, 20240325 123456",
    "00000010: 01 23 45 67 89 ab cd ef 01 02 03 04 05 06 07 08",
    "0000000 0457 0114 0102 0001 0000 0000 0000 0000",
    "00 01 02 03 04 05 06 07 08 09 10 11 12",
    "The card 08-00-27-12-34-56 sent 08 00 27 12 34 56",
    "Boston MA 02134 1234, or Boston, MA 02134-1234 617",
    "Mozilla/5.0 Chrome/120.0.0.0",
    "git clone git@example.org:team/code.git",
    "Order 123-456-7890, call 2024-03-25, 100 200 3000 400 500",
  ]));

Deno.test("redact() replaces the IP addresses that can be somebody's", () =>
  assertRedacts([
    "From ⟦81.2.69.142⟧:8080 and ⟦192.168.1.7⟧, then ⟦2a00:1450:4001:81b::200e⟧.",
    "127.0.0.1, 0.0.0.0, 255.255.255.0, 192.0.2.17, 198.51.100.1, 203.0.113.9, ::1, 2001:db8::8a2e:370:7334",
    "10.0.0.0/8 and 169.254.0.0/16 hold ⟦10.0.0.7⟧/8 and ⟦10.0.0.0⟧/32",
    "version 1.2.3.4, a[1::2], std::vector, 999.1.1.1",
  ]));

Deno.test("redact() leaves nothing personal in any field of a row", async () => {
  const rows = [1, 2].map((number) => ({
    id: `ann${number}@example.org`,
    url: "https://81.2.69.142/?mail=ann%40example.org",
    title: "Ring +44 20 7946 0958",
    text: "Rain is due.",
    contact: { mails: new Set(["ann@example.org"]), phoneNumber: 5550143, to: new Map([["home", "al@example.org"]]) },
  }));
  const redacted = await readPages(rows).redact().toArray();
  assert.doesNotMatch(JSON.stringify(redacted), /example\.org|81\.2|7946|5550143/);
  assert.notEqual(redacted[0].id, redacted[1].id);
});

Deno.test("a field's name says whether its digits are a phone number", async () => {
  const other = {
    call_date: "2024-03-25",
    call_id: "12345678",
    cell_id: 12345678,
    phoneAddedAt: 1711370096,
    cell_type: "12345678",
    mobile_views: 12345678,
    smsSent: 1234567,
    phone_model: "1234567",
    phone_verified_on: "20240325",
  };
  const phones = {
    phones: ["4155552671"],
    cell: "4155552671",
    homephone: "5550143",
    mobile_work: "5550143",
    Mobile2: 4155552671,
    tel: { home: "555 0143" },
  };
  const [row] = await readPages([{ id: "a", text: "a b", ...other, ...phones }]).redact().toArray();
  const gone = {
    phones: ["[PHONE]"],
    cell: "[PHONE]",
    homephone: "[PHONE]",
    mobile_work: "[PHONE]",
    Mobile2: "[PHONE]",
    tel: { home: "[PHONE]" },
  };
  assert.deepEqual(row, { id: "a", text: "a b", ...other, ...gone });
});

Deno.test("redact() finds an address that markup parts, in every format", async () => {
  const html = "<p>Ask jane [at] example [dot] com, _jo_@example.com or <b>bob</b>@example.com.";
  for (const format of ["text", "markdown", "html"]) {
    const [text] = await textsOf(readPages([html]).extract({ method: "all", format }).redact());
    assert.doesNotMatch(text, /jane|jo|bob|example/);
  }
});

const PERSONAL = /editor|ann\d|555|55 56/;

/** Six stories, each with its writer's address and then the `footer`. */
function stories(footer) {
  return readPages([1, 2, 3, 4, 5, 6].map((n) => ({
    id: `story-${n}`,
    url: `https://gazette.example/${n}`,
    text:
      `Ferry${n} was${n} late${n} on day${n}. Ask${n} ann${n}@example.com or${n} 415-555-267${n} today${n}\n${footer}`,
  })));
}

/** Exports a corpus in several forms, checks every file for personal data, and returns the saved recipe. */
async function exportedRecipe(corpus) {
  using folder = scratch();
  const files = [];
  for (const name of ["a.jsonl", "folder/"]) files.push(...(await corpus.export(folder.path(name))).files);
  await corpus.report(folder.path("report.html"));
  for (const file of [...files, folder.path("report.html")]) {
    // Checksums and the coordinates of plots hold any digits.
    assert.doesNotMatch(Deno.readTextFileSync(file).replace(/\b[\da-f]{64}\b|\d\.\d+/g, ""), PERSONAL, file);
  }
  return JSON.parse(Deno.readTextFileSync(files.find((file) => file.endsWith("recipe.json"))));
}

Deno.test("a recipe keeps no example of a chosen repeat, and replays", async () => {
  const text = stories("Subscribe to the Gazette for all the news from the harbour.");
  const clean = text.dropRepeats(await text.repeats().rows()).redact();
  assert.deepEqual(await text.withRecipe(await exportedRecipe(clean)).toArray(), await clean.toArray());
});

Deno.test("a step whose options hold personal data is saved redacted, and is not replayed", async () => {
  const text = stories("Questions go to editor@example.com at any time of day.");
  const leaking = [
    text.dropRepeats(await text.repeats().rows()).redact(),
    text.dropRepeats({ only: "Ask {…}@editor.example" }).redact(),
    text.dropRepeats({ only: "Ask editor@{…} today" }).redact(),
    text.redact().dropSentences(["editor@example.com"]),
    text.dropSentences([/editor@example\.com/, /\(?415\)?[-. ]555\s*\-2671\b/]).redact(),
    text.dropSentences(["Llame al 912 55 56 78"]).redact(),
    text.dropSentences(["go to editor example com at"]).redact(),
    text.filter(({ id }) => id !== "story-1", { reason: "by ann1@example.com" }).redact(),
  ];
  for (const corpus of leaking) {
    const recipe = await exportedRecipe(corpus);
    assert.throws(() => text.withRecipe(recipe), /held personal data|held a function/);
  }
});

Deno.test("redact() leaves nothing personal in a dataset of tokens that was read back", async () => {
  using folder = scratch();
  await stories("").tokenize().export(folder.path("words.jsonl"));
  assert.doesNotMatch(JSON.stringify(await readPages(folder.path("words.jsonl")).redact().toArray()), PERSONAL);
});

Deno.test("redact() reaches the addresses of links and images, and keeps the others", async () => {
  const html = `<p><a href="mailto:editor@example.com">Write</a>, <a href="tel:+14155552671">ring</a> or
    <a href="https://a.example/">read</a>. <img src="https://a.example/p.png?to=ann1%40example.com" alt="ann1@example.com">`;
  for (const format of ["markdown", "html"]) {
    const [text] = await textsOf(readPages([html]).extract({ method: "all", format, images: true }).redact());
    assert.doesNotMatch(text, PERSONAL);
    assert.match(text, /https:\/\/a\.example\//);
  }
});
