// Usage: node bench.js NATIVE PACK INPUTS, where NATIVE is the program of benches/rust.rs.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { html, launch, serve } from "./support.js";

const ROUNDS = 5;
const [native, pack, inputs] = process.argv.slice(2);
const lines = readFileSync(inputs, "utf8").trimEnd().split("\n");
const texts = lines.map((line) => line.replaceAll("\\n", "\n"));

/** Runs in the page. It gives the microseconds that each kind of call takes for one text. */
async function round(texts) {
  const { Parser } = await import("./lib/index.js");
  const parser = (globalThis.parser ??= await Parser.open("pack"));
  const addresses = parser.parseBatch(texts);
  const passes = {
    web: () => texts.forEach((text) => parser.parse(text)),
    "web batch": () => parser.parseBatch(texts),
    "web orders": () => texts.forEach((text) => parser.parseAll(text)),
    "web fields": () => texts.forEach((text) => parser.parseFields({ recipient: "Dewi", address: text })),
    "web label": () => addresses.forEach((address) => parser.label(address)),
  };
  if (parser.info.labels.includes("regency")) {
    passes["web search"] = () => texts.forEach((text) => parser.searchRegions(text.split(" ").at(-1)));
  }
  const time = (pass) => {
    const start = performance.now();
    pass();
    return ((performance.now() - start) * 1000) / texts.length;
  };
  return Object.entries(passes).map(([name, pass]) => [name, Math.min(time(pass), time(pass), time(pass))]);
}

const server = await serve(join(import.meta.dirname, ".."));
server.routes.set("index.html", html("")).set("pack", (response) => response.end(readFileSync(pack)));
const browser = await launch();
const page = await browser.newPage();
await page.goto(server.url);

// Rust and Chromium take turns, so that a busy moment slows both.
const best = {};
for (let at = 0; at < ROUNDS; at++) {
  const rust = Number(execFileSync(native, ["single", pack, "builtin", "1", inputs]));
  for (const [name, time] of [["rust", rust], ...(await page.evaluate(round, texts))]) {
    best[name] = Math.min(best[name] ?? time, time);
  }
}
best["web against rust"] = best.web / best.rust;
for (const [name, figure] of Object.entries(best)) console.log(`${name}\t${figure.toFixed(1)}`);
await browser.close();
server.close();
