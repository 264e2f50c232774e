// One order's card.

import { button, make } from "./dom.js";
import { highlight } from "./highlight.js";
import { label, printLabels } from "./labels.js";
import type { Address, Severity } from "./lib/index.js";
import { choose, say } from "./words.js";
import type { Order } from "./worker.js";

const COPIED_MILLISECONDS = 2500;

export function card(order: Order): HTMLElement {
  const { verdict, question } = order.address;
  const title = make("h3", {}, `${say("order")} ${order.number}`);
  const heading = make("div", { class: "heading" }, title, make("p", { class: "verdict" }, say(verdict)));

  const advice = make("div", { class: "advice" }, problems(order.address));
  if (question) advice.append(questionBox(question));
  if (verdict !== "ask") {
    advice.append(button({}, say(verdict === "ship" ? "print" : "printDraft"), () => printLabels(order)));
  }
  const outcome = make("div", { class: "outcome" }, label(order), advice);
  const attributes = { class: "panel", "data-verdict": verdict, tabindex: "-1" };
  return make("article", attributes, heading, highlight(order.address), outcome);
}

function problems(address: Address): HTMLElement {
  const list = make("ul", { class: "problems" });
  const add = (severity: Severity, message: string): void => {
    list.append(make("li", { "data-severity": severity }, make("b", {}, say(severity)), " ", message));
  };
  for (const { severity, message, messageIndonesian } of address.problems) {
    add(severity, choose([message, messageIndonesian]));
  }
  // A low confidence alone gives this verdict, and no problem explains it.
  if (address.verdict === "check" && address.problems.every(({ severity }) => severity === "info")) {
    add("warning", say("unsure"));
  }
  return list;
}

function questionBox(question: string): HTMLElement {
  const quote = make("blockquote", { lang: "id", translate: "no" }, question);
  const copy = button({ class: "primary", "aria-live": "polite" }, say("copy"), async () => {
    try {
      await navigator.clipboard.writeText(question);
      copy.textContent = say("copied");
    } catch {
      getSelection()?.selectAllChildren(quote);
      copy.textContent = say("copyFailed");
    }
    setTimeout(() => (copy.textContent = say("copy")), COPIED_MILLISECONDS);
  });
  return make("div", { class: "question" }, make("h4", {}, say("question")), quote, copy);
}
