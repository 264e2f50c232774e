// Labels, on the screen and on paper.

import { find, make } from "./dom.js";
import { say } from "./words.js";
import type { Order } from "./worker.js";

let ready: Order[] = [];
/** The one order whose own button was pressed. */
let chosen: Order | null = null;

export function label({ address, label: lines }: Order): HTMLElement {
  const text = make("pre", { lang: "id", translate: "no" }, lines.join("\n"));
  if (address.verdict === "ship") return make("div", { class: "label" }, text);
  return make("div", { class: "label draft" }, make("strong", {}, say("notReady")), text);
}

/** Sets what the browser's own print command prints. */
export function setReady(orders: Order[]): void {
  ready = orders;
}

/** Prints one order, or else all that are ready. */
export function printLabels(order: Order | null): void {
  chosen = order;
  print();
}

addEventListener("beforeprint", () => {
  const labels = (chosen ? [chosen] : ready).map(label);
  find("#sheet").replaceChildren(...(labels.length > 0 ? labels : [say("noneReady")]));
});

addEventListener("afterprint", () => {
  chosen = null;
});
