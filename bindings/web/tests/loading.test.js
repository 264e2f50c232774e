import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { Parser } from "alamat";

import { serve } from "./support.js";

const file = new URL("../lib/world.alamat", import.meta.url);
const pack = readFileSync(file);
const server = await serve(fileURLToPath(new URL("../lib", import.meta.url)));
after(server.close);

function openFrom(route, options) {
  server.routes.set("pack", route);
  return Parser.open(`${server.url}pack`, options);
}

/** The totals that were reported on the way, each once. */
async function totals(route) {
  const reports = [];
  await openFrom(route, { onProgress: (progress) => reports.push(progress) });
  assert.ok(reports.length > 2);
  assert.deepEqual(reports.at(-1), { loaded: pack.length, total: pack.length });
  for (const [at, { loaded, total }] of reports.entries()) {
    assert.ok(loaded >= (reports[at - 1]?.loaded ?? 0) && loaded <= (total ?? loaded));
  }
  return [...new Set(reports.map(({ total }) => total))];
}

test("a pack opens from its name, a path, a URL or bytes", async () => {
  const inside = Buffer.concat([Buffer.alloc(3), pack]).subarray(3);
  const sources = ["world", fileURLToPath(file), file, new URL("world.alamat", server.url)];
  for (const source of [...sources, inside, Uint8Array.from(pack).buffer]) {
    assert.equal((await Parser.open(source)).parse("742 Maple Street, Springfield, IL 62704").country, "us");
  }
});

test("progress has the length that the server gives", async () => {
  assert.deepEqual(await totals((response) => response.end(pack)), [pack.length]);
});

test("progress has no total until the end if the server gives no length", async () => {
  assert.deepEqual(await totals((response) => response.write(pack, () => response.end())), [
    null,
    pack.length,
  ]);
});

test("progress ignores the length of a compressed body", async () => {
  const compressed = (response) => response.setHeader("Content-Encoding", "gzip").end(gzipSync(pack));
  assert.deepEqual(await totals(compressed), [null, pack.length]);
});

test("a failed fetch names its URL and its cause", async () => {
  await assert.rejects(Parser.open(`${server.url}missing`), {
    kind: "io",
    message: /missing: .* status 404/,
  });
  const cutOff = (response) => response.write(pack.subarray(0, 9999), () => response.destroy());
  await assert.rejects(openFrom(cutOff), { kind: "io", message: /site\/pack: / });
  await assert.rejects(Parser.open("missing.alamat"), { kind: "io", message: /^missing\.alamat: ENOENT/ });
});

test("what is no whole pack is refused", async () => {
  const flipped = Buffer.from(pack);
  flipped[pack.length >> 1] ^= 1;
  await assert.rejects(Parser.open(flipped), { kind: "damaged_pack", message: /checksum/ });
  await assert.rejects(Parser.open(pack.subarray(0, 9999)), { kind: "damaged_pack", message: /cut short/ });
  await assert.rejects(Parser.open(new Uint8Array()), { kind: "not_a_pack" });
  const webPage = (response) => response.end("<!doctype html>");
  await assert.rejects(openFrom(webPage), { kind: "not_a_pack" });
  await assert.rejects(Parser.open(7), {
    kind: "invalid_argument",
    message: /a name, a URL or bytes, not 7/,
  });
});
