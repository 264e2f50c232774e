// Usage: node conformance.js CASES. Prints the results in the form that check.py describes.

import { readFileSync } from "node:fs";

import { AlamatError, Parser } from "alamat";

import { errorKindNames } from "../lib/codecs.js";

const FIELDS = "recipient phone address secondLine village district city province postcode".split(" ");
const ESCAPES = { n: "\n", r: "\r", t: "\t", 0: "\0", "\\": "\\" };
const parsers = {};

async function answer([name, country, escaped]) {
  const [pack, call] = name.split(":");
  const parser = (parsers[pack] ??= await Parser.open(`models/${pack}.alamat`));
  const text = escaped.replace(/\\(.)/g, (_, letter) => ESCAPES[letter]);
  const hints = { country: country || null, shipThreshold: call === "strict" ? 1 : null };
  switch (call) {
    case "all":
      return parser.parseAll(text, hints);
    case "fields":
      return parser.parseFields(
        Object.fromEntries(text.split("|").map((cell, at) => [FIELDS[at], cell])),
        hints,
      );
    case "label":
      return parser.label(parser.parse(text, hints), 32);
    case "official":
    case "former":
    case "bps":
      return parser.region(text, call);
    default:
      return parser.parse(text, hints);
  }
}

/** With Rust's names, and offsets that count the bytes of the address's text. */
function inRustsForm(value, source) {
  if (Array.isArray(value)) return value.map((item) => inRustsForm(item, source));
  if (value === null || typeof value !== "object") return value;
  const entries = Object.entries(value).map(([name, field]) => {
    if (name === "start" || name === "end") return [name, Buffer.byteLength(source.slice(0, field))];
    return [name.replace(/[A-Z]/g, "_$&").toLowerCase(), inRustsForm(field, source ?? value.text)];
  });
  return Object.fromEntries(entries);
}

function failure(error) {
  if (!(error instanceof AlamatError)) throw error;
  // Node reads the files, and has its own words for a missing one.
  const message = error.message.replace(/ENOENT: no such file.*/, "No such file or directory (os error 2)");
  return { status: errorKindNames.indexOf(error.kind) + 1, message };
}

for (const line of readFileSync(process.argv[2], "utf8").split("\n")) {
  if (line && !line.startsWith("#")) {
    console.log(JSON.stringify(await answer(line.split("\t")).then(inRustsForm, failure)));
  }
}
