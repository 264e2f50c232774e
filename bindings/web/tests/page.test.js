// Tests the page that demo/build.sh left in SITE.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";

import { launch, serve } from "./support.js";

const SHIP = "Dewi 0812-0000-1111, Jl. Cempaka No. 21, Kec. Coblong, Bandung 40132";
const CHECK = "Yoga 0821-0000-6666, Jl. Dahlia No. 8, Gubeng, Surabaya 99999";
const ASK = "Budi 0857-0000-2222, Jl. Melati 7, Jawa Barat";
const pack = readFileSync(join(process.env.SITE, "lib/id.alamat"));
const server = await serve(process.env.SITE);
const browser = await launch();
let page;
let errors;

after(() => browser.close().finally(server.close));
afterEach(async () => {
  await page.context().close();
  server.routes.clear();
  assert.deepEqual(errors, []);
});

async function visit(options) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({
    locale: "en",
    viewport: { width: 360, height: 720 },
    permissions,
    ...options,
  });
  [page, errors] = [await context.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /Content.Security/.test(message.text()) && errors.push(message.text()));
  await page.goto(server.url);
}

async function open(options) {
  await visit(options);
  await page.locator("#status.empty").waitFor();
}

const button = (name) => page.getByRole("button", { name });
const texts = (selector) => page.locator(selector).allTextContents();
const shows = (text) => page.getByText(text).first().waitFor();
const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);

async function paste(text, orders) {
  await page.locator("#chat").fill(text);
  await page
    .locator("article")
    .nth(orders - 1)
    .waitFor();
}

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("each order has its named words, verdict, problems, question and label", async () => {
  await open();
  await paste(`📦 ${SHIP}\n\n${CHECK}\n\n${ASK}`, 3);
  assert.deepEqual(await texts(".verdict"), ["Ready to ship", "Check first", "Ask the buyer"]);
  const street = page.locator('mark[data-label="street"]').first();
  assert.equal(await street.textContent(), "Jl. Cempaka");
  assert.match(await street.evaluate((mark) => getComputedStyle(mark, "::after").content), /street/);
  assert.match((await texts(".problems"))[1], /No place has the postcode 99999/);
  assert.deepEqual(
    (await texts(".label")).map((label) => label.split(":")[0]),
    ["Kepada", "Draft", "Draft"],
  );

  await button("Copy question").click();
  await shows("Copied");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^Halo Kak\..*Terima kasih\.$/);

  await button("Ask the buyer 1").click();
  assert.deepEqual(await texts("h3"), ["Order 3"]);
});

test("results follow the typing", async () => {
  await open();
  await page.locator("#chat").pressSequentially("halo");
  await shows("no address yet");
  await paste(ASK.replace("Jawa Barat", ""), 1);
  await page.locator("#chat").pressSequentially("Tebet, Jakarta Selatan");
  await page.locator("article[data-verdict=ship] mark", { hasText: "Jakarta Selatan" }).waitFor();
  await button("Clear").click();
  await page.locator("#status.empty").waitFor();
});

test("the examples give all three verdicts", async () => {
  await open();
  for (const [name, counts] of [
    ["Two orders", "Ready to ship: 1. Ask the buyer: 1."],
    ["Order form", "Ready to ship: 1."],
    ["Wrong city", "Ask the buyer: 1."],
    ["Dropship", "Ready to ship: 1. Check first: 1. Ask the buyer: 1."],
  ]) {
    await button(name).click();
    await page.getByText(counts, { exact: true }).waitFor();
  }
});

test("the page starts in the browser's language, and the switch changes all of it", async () => {
  await open({ locale: "id-ID" });
  await paste(ASK, 1);
  const parts = async () => [
    await page.title(),
    ...(await texts("h1, h2, h3, h4, .verdict, .problems, .draft strong, footer")),
  ];
  const indonesian = await parts();
  assert.ok(indonesian.includes("Tanya pembeli"));
  await button("English").click();
  assert.equal(await page.locator("html").getAttribute("lang"), "en");
  assert.deepEqual(
    (await parts()).filter((text) => indonesian.includes(text)),
    [],
  );
});

test("markup in a paste stays text", async () => {
  await open();
  const markup = '<img src=x onerror="document.title=1"><b>tebal</b>';
  await paste(`Dewi 0812-0000-1111, Jl. Cempaka No. 21 ${markup}, Coblong, Bandung`, 1);
  assert.ok((await texts(".words"))[0].includes(markup));
  assert.equal(await page.locator("article img, .words b, pre *").count(), 0);
});

test("the policy lets no inline script run", async () => {
  await open();
  await assert.rejects(page.addScriptTag({ content: "document.title = 1" }), /Content Security Policy/);
  assert.notEqual(await page.title(), "1");
  errors = [];
});

test("the keyboard alone gets from an example to a copied question and a region", async () => {
  await open();
  await press("Tab", "Tab", "Tab");
  assert.equal(await focused(), "chat");
  await press("Tab", "Tab", "Tab", "Enter");
  await shows("Send this to the buyer");
  await press("Tab", "Tab", "Space");
  await shows("Copied");

  await press("Tab");
  await page.keyboard.type("tebet");
  await page.getByRole("option", { name: /^Tebet Timur/ }).waitFor();
  const combobox = page.getByRole("combobox", { name: "Find a region" });
  assert.equal(await combobox.getAttribute("aria-expanded"), "true");
  await press("Escape");
  assert.equal(await combobox.getAttribute("aria-expanded"), "false");
  await press("ArrowDown");
  await page.getByRole("listbox").waitFor();
  await press("ArrowDown", "ArrowDown", "ArrowUp");
  const active = page.getByRole("option", { selected: true });
  assert.equal(await combobox.getAttribute("aria-activedescendant"), await active.getAttribute("id"));
  await press("Enter");
  assert.ok((await texts("dd")).includes("31.74.01"));

  await press("Tab", "Enter");
  assert.equal(await focused(), "chat");
  assert.match(
    await page.locator("#chat").inputValue(),
    /Jakarta Timur, Tebet, Kota Administrasi Jakarta Selatan/,
  );
});

test("a region is chosen by touch, and a name that fits none is said to", async () => {
  await open({ hasTouch: true, isMobile: true });
  await page.getByRole("combobox").fill("qqqxxx");
  await shows("No region matches");
  await page.getByRole("combobox").fill("12810");
  await page.getByRole("option", { name: /Tebet Barat/ }).tap();
  assert.ok((await texts("dd")).includes("Tebet Barat"));
});

test("nothing is wider than a screen of 360 px", async () => {
  await open({ locale: "id" });
  await paste(`${SHIP} ${"x".repeat(80)}\n\n${CHECK}\n\n${ASK}`, 3);
  await page.getByRole("combobox").fill("kepulauan seribu");
  await page.getByRole("option").first().click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("paper gets only the ready labels, one a page, and a draft says that it is one", async () => {
  await open();
  await paste(
    [SHIP, CHECK, ASK, SHIP.replace("Dewi", "Sari").replace("1111", "5555").replace("21", "9")].join("\n\n"),
    4,
  );
  const printed = async () => {
    const pages = (await page.pdf({ width: "58mm", height: "100mm" }))
      .toString("latin1")
      .match(/\/Type \/Page\b/g);
    await page.emulateMedia({ media: "print" });
    const text = await page.locator("body").innerText();
    await page.emulateMedia({ media: null });
    return [pages.length, text];
  };
  const [pages, text] = await printed();
  assert.equal(pages, 2);
  assert.match(text, /^Kepada: Dewi\n.*\nKepada: Sari\n.*40132$/s);
  assert.doesNotMatch(text, /Yoga|Budi|Order/);

  // The PDF stands in for the print dialogue.
  await page.evaluate(() => (window.print = () => {}));
  await button("Print draft").click();
  assert.match((await printed()).join(" "), /^1 DRAFT: NOT READY TO SHIP\nKepada: Yoga/);
  assert.deepEqual(await printed(), [pages, text]);
});

test("a paste of 500 orders is parsed off the page's thread, and drawn a few at a time", async () => {
  await open();
  const orders = Array.from({ length: 500 }, (_, at) =>
    SHIP.replace("21", at + 1).replace("1111", 1000 + at),
  );
  await paste(orders.join("\n\n"), 20);
  await button("All 500").waitFor();
  assert.equal(page.workers().length, 1);
  assert.equal(await page.locator("article").count(), 20);
  await button("Show more orders").click();
  assert.equal(await page.locator("article").count(), 40);
  assert.match(await focused(), /^Order 21/);

  await page.locator("#chat").fill(orders.slice(1).join("\n\n"));
  await button("All 499").waitFor();
  assert.equal(await page.locator("article").count(), 40);
});

test("a text that is too long is said to be, and is kept", async () => {
  await open();
  await paste(SHIP, 1);
  await page.locator("#chat").fill(`${SHIP} `.repeat(4000));
  await shows("This text is too long");
  assert.equal(await page.locator("article").count(), 0);
  assert.equal((await page.locator("#chat").inputValue()).length, 4000 * (SHIP.length + 1));
  await paste(SHIP, 1);
});

test("progress shows while the pack loads, and text typed meanwhile is parsed", async () => {
  const halfway = new Promise((resolve) => {
    server.routes.set("lib/id.alamat", (response) =>
      response.write(pack.subarray(0, 3e6), () => resolve(response)),
    );
  });
  await visit();
  await shows(`3.0 / ${(pack.length / 1e6).toFixed(1)} MB`);
  assert.ok((await page.getByRole("progressbar").evaluate((bar) => bar.position)) > 0.1);
  await page.locator("#chat").fill(SHIP);
  (await halfway).end(pack.subarray(3e6));
  await shows("Kepada: Dewi");
  assert.ok(await page.getByRole("progressbar").isHidden());
});

for (const path of ["lib/id.alamat", "lib/alamat.wasm", "lib/parser.js"]) {
  test(`after ${path} fails to load, a retry keeps the text`, async () => {
    server.routes.set(path, (response) => response.writeHead(503).end());
    await visit();
    await page.getByRole("alert").waitFor();
    await page.locator("#chat").fill(SHIP);
    server.routes.clear();
    await button("Try again").click();
    await shows("Kepada: Dewi");
    assert.ok(await page.getByRole("alert").isHidden());
  });
}

test("after loading, the page makes no request and stores nothing", async () => {
  const before = server.requests.length;
  await open();
  assert.ok(server.requests.slice(before).every((path) => !path.startsWith("/")));
  const loaded = server.requests.length;
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await button("Dropship").click();
  await paste(`${ASK} https://maps.example/?q=-6.2297,106.8530`, 1);
  await button("Copy question").click();
  await page.getByRole("combobox").fill("dago");
  await page.getByRole("option").first().click();
  await button("Indonesia").click();
  await page.pdf();
  assert.deepEqual([...requests, ...server.requests.slice(loaded)], []);
  assert.deepEqual(await page.context().storageState({ indexedDB: true }), { cookies: [], origins: [] });
  assert.deepEqual(await page.evaluate(async () => [sessionStorage.length, await caches.keys()]), [0, []]);
  assert.equal(page.url(), server.url);
});
