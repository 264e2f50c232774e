// Runs in APP, a folder outside the checkout with the tarball installed and the manual's examples.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { build, createServer } from "vite";

import { html, launch, serve } from "./support.js";

const app = process.env.APP;
const installed = (name) => readFileSync(join(app, "node_modules/alamat", name));
const server = await serve(app);
const browser = await launch();
after(() => browser.close().finally(server.close));
server.routes.set("blank.html", html(""));

async function firstLineLogged(url) {
  const page = await browser.newPage();
  const logged = page.waitForEvent("console", (message) => message.type() === "log");
  await page.goto(url);
  return (await logged.finally(() => page.close())).text();
}

test("the module has at most 500 kB gzipped, with its JavaScript", (context) => {
  const scripts = readdirSync(join(app, "node_modules/alamat/lib")).filter((name) =>
    /\.(js|wasm)$/.test(name),
  );
  const bytes = scripts.reduce((sum, name) => sum + gzipSync(installed(`lib/${name}`)).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 500_000, `it has ${bytes} bytes`);
});

test("the package carries its licences", () => {
  assert.match(String(installed("LICENSE-MIT")), /Permission is hereby granted/);
  assert.match(String(installed("THIRD-PARTY-NOTICES.txt")), /^fearless_simd /m);
  assert.match(String(installed("NOTICE.md")), /OpenStreetMap/);
  assert.match(String(installed("models/id/README.md")), /## Terms/);
});

test("the manual's examples run in Node", () => {
  assert.match(execFileSync("node", ["example.js"], { cwd: app, encoding: "utf8" }), /^Jl\. Mawar\n/);
});

test("the manual's examples fit the types", () => {
  const options = "--noEmit --strict --checkJs --module nodenext --target es2022 example.js".split(" ");
  execFileSync("tsc", options, { cwd: app, stdio: "inherit" });
});

test("the manual's page runs with no bundler, and fetches only its own pack", async () => {
  assert.match(await firstLineLogged(`${server.url}plain.html`), /^Jl\. Mawar/);
  assert.deepEqual(
    server.requests.filter((path) => path.endsWith(".alamat")),
    ["node_modules/alamat/lib/id.alamat"],
  );
});

test("the manual's examples run with Vite, built and in development", async (context) => {
  writeFileSync(join(app, "index.html"), '<!doctype html><script type="module" src="example.js"></script>');
  const config = { root: app, base: "./", logLevel: "warn" };
  await build(config);
  assert.equal(await firstLineLogged(`${server.url}dist/index.html`), "Jl. Mawar");

  const vite = await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
  context.after(() => vite.close());
  await vite.listen();
  assert.equal(await firstLineLogged(vite.resolvedUrls.local[0]), "Jl. Mawar");
});

test("a shipped pack's progress has its total though the server compresses", async () => {
  const pack = installed("lib/world.alamat");
  server.routes.set("node_modules/alamat/lib/world.alamat", (response) => {
    response.setHeader("Content-Encoding", "gzip").end(gzipSync(pack));
  });
  const page = await browser.newPage();
  await page.goto(`${server.url}blank.html`);
  const totals = await page.evaluate(async () => {
    const { Parser } = await import("./node_modules/alamat/lib/index.js");
    const seen = new Set();
    await Parser.open("world", { onProgress: ({ total }) => seen.add(total) });
    return [...seen];
  });
  assert.deepEqual(totals, [pack.length]);
});

test("a module that did not load is fetched again", async () => {
  const page = await browser.newPage();
  await page.goto(`${server.url}blank.html`);
  const open = async () => {
    const { Parser } = await import("./node_modules/alamat/lib/index.js");
    return Parser.open().then(
      ({ info }) => info.engineVersion,
      ({ kind }) => kind,
    );
  };
  server.routes.set("node_modules/alamat/lib/alamat.wasm", html("Not found"));
  assert.equal(await page.evaluate(open), "unavailable");
  server.routes.delete("node_modules/alamat/lib/alamat.wasm");
  assert.equal(await page.evaluate(open), "fused int8 (simd128)");
});
