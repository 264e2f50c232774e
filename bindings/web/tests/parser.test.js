import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { AlamatError, Labels, Parser } from "alamat";

import { loadModule } from "../lib/assets.js";
import { readAddress, writeHints } from "../lib/codecs.js";
import { Instance } from "../lib/instance.js";

const ORDER = "Dewi 0812-0000-1111, Jl. Cempaka No. 21, Kec. Coblong, Bandung 40132";
const LIMIT = 256 * 1024;
const parser = await Parser.open();

const find = (address, label) => address.elements.find((element) => element.label === label);

function fails(call, kind, message) {
  assert.throws(call, { name: "AlamatError", kind, message });
}

test("the engine runs with SIMD", () => {
  assert.equal(parser.info.engineVersion, "fused int8 (simd128)");
  assert.equal(parser.info.pack, "id");
  assert.ok(parser.info.labels.includes(Labels.houseNumber));
});

test("a result is plain data", () => {
  const address = parser.parse(ORDER);
  assert.equal(address.streetLine, "Jl. Cempaka No. 21");
  assert.equal(address.position, null);
  assert.deepEqual(JSON.parse(JSON.stringify(address)), address);
});

for (const [name, prefix] of Object.entries({
  emoji: "👩‍👩‍👧 📦 ",
  accents: "é ü 東京 ",
  "a byte-order mark": "\ufeff",
  "lone surrogates": "\udce6 \ud83d ",
  "a null character": "\0 ",
})) {
  test(`offsets slice the text after ${name}`, () => {
    const order = `${prefix}halo kak\n${ORDER} 🙏 makasih`;
    const addresses = [
      parser.parse(order),
      parser.parseFields({ recipient: `${prefix}Dewi`, address: ORDER }),
    ];
    addresses.push(
      ...parser.parseAll(`${order}\n\n${prefix}Budi 0857-0000-2222, Jl. Melati No. 7, Tebet, Jaksel`),
    );
    assert.equal(addresses.length, 4);
    assert.equal(addresses[0].text, order.toWellFormed());
    for (const { text, elements, unparsed } of addresses) {
      assert.ok(elements.length > 3);
      for (const part of [...elements, ...unparsed])
        assert.equal(text.slice(part.start, part.end), part.text);
    }
  });
}

test("an empty text has no address", () => {
  assert.deepEqual(parser.parse("").elements, []);
  assert.deepEqual(parser.parseAll(""), []);
  assert.deepEqual(parser.parseBatch([]), []);
});

test("label takes a copy of a result, and an edited one", () => {
  // The marker `kmr` is found by its offset.
  const address = parser.parse(
    "📦📦📦 Dewi 0812-0000-1111, Kos Melati kmr 7, Jl. Cempaka No. 21, Coblong, Bandung",
  );
  const lines = parser.label(address, 80);
  assert.match(lines.join("\n"), /Kamar 7/);
  assert.deepEqual(parser.label(structuredClone(address), 80), lines);
  assert.deepEqual(parser.label(JSON.parse(JSON.stringify(address)), 80), lines);
  find(address, Labels.houseNumber).value = "99";
  assert.match(parser.label(address, 80).join("\n"), /No\. 99/);
});

test("label takes a result that outgrew the limit of a text", () => {
  const address = { ...parser.parse(ORDER), formatted: "x".repeat(2 * LIMIT) };
  assert.equal(parser.label(address)[0], "Kepada: Dewi");
});

test("label survives offsets that point anywhere", () => {
  const address = parser.parse(`📦 ${ORDER}`);
  for (const [start, end] of [
    [1, 1],
    [9, 2],
    [500, 2 ** 40],
  ]) {
    const elements = address.elements.map((element) => ({ ...element, start, end }));
    assert.match(parser.label({ ...address, elements }).join("\n"), /Cempaka/);
  }
});

test("hints move the verdict, and name the country", async () => {
  assert.equal(parser.parse(ORDER).verdict, "ship");
  assert.equal(parser.parseBatch([ORDER], { shipThreshold: 1 })[0].verdict, "check");
  const world = await Parser.open("world");
  assert.equal(world.parse("Hauptstraße 3", { country: "at" }).country, "at");
  fails(() => world.regionChildren(), "unavailable", /has no regions/);
});

test("a form's problem names its field", () => {
  const address = parser.parseFields({
    address: "Jl. Mawar No. 5",
    district: "Tebet",
    postcode: "60111",
    city: "Jaksel",
  });
  assert.equal(address.problems.find(({ kind }) => kind === "postcode_mismatch").field, "postcode");
});

test("regions are searched, listed and found by code", () => {
  assert.equal(parser.searchRegions("suka").length, 10);
  assert.deepEqual(
    parser.searchRegions("teb", { parent: "31", limit: 1 }).map(({ code }) => code),
    ["31.74.01"],
  );
  assert.ok(parser.searchRegions("tebet", { limit: Number.MAX_SAFE_INTEGER }).length > 1);
  assert.ok(parser.regionChildren().some(({ province }) => province === "Bali"));
  assert.ok(parser.regionChildren("31.74").some(({ district }) => district === "Tebet"));
  assert.equal(parser.region("3171", "bps").code, "31.74");
  assert.equal(parser.region("31.99"), null);
});

test("a phone is written as it is dialled at home", () => {
  assert.equal(parser.localPhone(find(parser.parse(ORDER), Labels.phone).value), "0812-0000-1111");
});

test("the limit counts bytes", () => {
  assert.equal(parser.parse(ORDER.padEnd(LIMIT)).verdict, "ship");
  fails(() => parser.parse("x".repeat(LIMIT + 1)), "text_too_long", /262145 bytes, and the limit is 262144/);
  fails(() => parser.parseAll("é".repeat(LIMIT)), "text_too_long", /524288 bytes/);
  fails(() => parser.parseFields({ city: "x".repeat(2 ** 28) }), "text_too_long", /^fields\.city /);
});

test("in a batch, a bad text fails only its own result", () => {
  const results = parser.parseBatch([ORDER, "x".repeat(LIMIT + 1), null, ORDER]);
  assert.deepEqual(
    results.map((result) => (result instanceof AlamatError ? result.kind : result.verdict)),
    ["ship", "text_too_long", "invalid_argument", "ship"],
  );
});

test("a wrong argument is named", () => {
  const address = parser.parse(ORDER);
  for (const [call, message] of [
    [() => parser.parse(), "the text must be a string, not undefined"],
    [() => parser.parseAll([ORDER]), "the text must be a string, not an array"],
    [() => parser.parse(ORDER, "id"), "hints must be an object, not string"],
    [() => parser.parse(ORDER, { shipThreshold: NaN }), /from 0 to 1/],
    [() => parser.parse(ORDER, { delexicalize: 1 }), /hints\.delexicalize must be true or false/],
    [() => parser.parseBatch(ORDER), "the texts must be an array, not string"],
    [
      () => parser.parseFields({ second_line: "Ruko Mas" }),
      /has `second_line`, and may only have .*secondLine/,
    ],
    [() => parser.parseFields({ postcode: 40135 }), "fields.postcode must be a string, not 40135"],
    [() => parser.label(ORDER), "the address must be an object, not string"],
    [() => parser.label({ ...address, verdict: "go" }), "address.verdict must be one of check, ship, ask"],
    [() => parser.label({ ...address, elements: [null] }), /an item of address\.elements must be an object/],
    [() => parser.label(address, 15), /at least 16/],
    [() => parser.label(address, -1), "the width must be a whole number from 0, not -1"],
    [() => parser.searchRegions("teb", { limit: 1.5 }), /options\.limit must be a whole number/],
    [() => parser.region("31", "BPS"), /one of official, former, bps/],
  ]) {
    fails(call, "invalid_argument", message);
  }
  assert.deepEqual(parser.parse(ORDER), address);
});

test("a freed parser refuses calls, and harms no result and no other parser", async () => {
  const own = await Parser.open();
  const address = own.parse(ORDER);
  own.free();
  own.free();
  fails(() => own.parse(ORDER), "invalid_argument", "the parser was freed");
  assert.deepEqual(address, parser.parse(ORDER));
});

test("a panic is an error, after which a new instance takes over", async () => {
  const instance = new Instance(
    await loadModule(),
    readFileSync(new URL("../lib/id.alamat", import.meta.url)),
  );
  assert.equal(instance.usable(), instance);
  fails(() => instance.call("parse", () => {}), "panic", /^a bug in alamat: .*the request is whole/s);
  const reply = instance.usable().call("parse", (out) => {
    out.text(ORDER);
    writeHints(out, {});
  });
  assert.deepEqual(readAddress(reply), parser.parse(ORDER));
});
