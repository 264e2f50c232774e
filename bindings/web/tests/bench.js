// Usage: node bench.js PACK INPUTS QUERIES. Prints the microseconds that an input takes in Chromium.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { html, launch, serve } from "./support.js";

const [pack, ...files] = process.argv.slice(2);
const [texts, queries] = files.map((file) => readFileSync(file, "utf8").split("\0").slice(0, -1));

/** Runs in the page. It gives each feature's best of several passes. */
async function measure([texts, queries]) {
  const { Parser } = await import("./lib/index.js");
  const parser = await Parser.open("pack");
  const addresses = parser.parseBatch(texts);
  const passes = {
    single: () => texts.forEach((text) => parser.parse(text)),
    batch: () => parser.parseBatch(texts),
    orders: () => texts.forEach((text) => parser.parseAll(text)),
    fields: () => texts.forEach((text) => parser.parseFields({ recipient: "Dewi", address: text })),
    label: () => addresses.forEach((address) => parser.label(address, 32)),
    search: () => queries.forEach((query) => parser.searchRegions(query)),
  };
  const time = (name) => {
    const start = performance.now();
    passes[name]();
    return ((performance.now() - start) * 1000) / (name === "search" ? queries : texts).length;
  };
  return Object.keys(passes).map((name) => [name, Math.min(...Array.from({ length: 8 }, () => time(name)))]);
}

const server = await serve(join(import.meta.dirname, ".."));
server.routes.set("index.html", html("")).set("pack", (response) => response.end(readFileSync(pack)));
const browser = await launch();
const page = await browser.newPage();
await page.goto(server.url);

for (const [name, time] of await page.evaluate(measure, [texts, queries])) {
  console.log(`${name}\t${time.toFixed(1)}`);
}
await browser.close();
server.close();
