import { make } from "./dom.js";
import type { Address } from "./lib/index.js";
import { labelName } from "./words.js";

/** The words kept at each end of a long stretch between elements. Whole other orders can lie there. */
const KEPT_WORDS = 3;

/** An order's text, with each element marked and named. */
export function highlight({ text, elements }: Address): HTMLElement {
  const paragraph = make("p", { class: "words", lang: "id", translate: "no" });
  let shown = 0;
  for (const { label, start, end } of elements) {
    const mark = make("mark", { "data-label": label, "data-name": labelName(label) }, text.slice(start, end));
    paragraph.append(shorten(text.slice(shown, start)), mark);
    shown = end;
  }
  paragraph.append(shorten(text.slice(shown)));
  return paragraph;
}

function shorten(gap: string): string {
  const words = gap.split(" ");
  if (words.length <= 5 * KEPT_WORDS) return gap;
  return [...words.slice(0, KEPT_WORDS), "[…]", ...words.slice(-KEPT_WORDS)].join(" ");
}
