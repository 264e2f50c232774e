// The list of orders, with its counts and filters.

import { card } from "./card.js";
import { button, find, make } from "./dom.js";
import { printLabels, setReady } from "./labels.js";
import type { Verdict } from "./lib/index.js";
import { type Phrase, say } from "./words.js";
import type { Order } from "./worker.js";

/** How many cards are added at a time. Hundreds would slow every keystroke. */
const PAGE = 20;
const FILTERS = ["all", "ship", "check", "ask"] as const;

/** Why there are no orders. */
export interface Notice {
  phrase: Phrase;
  detail?: string;
}

const list = find("#orders");
const more = find("#more");
const printReady = find("#print-ready");
const filters = find("#filters");
const status = find("#status");

let orders: Order[] = [];
let notice: Notice | null = null;
let filter: Verdict | "all" = "all";
let shown = PAGE;

const filterButtons = FILTERS.map((name) => {
  return button({ "data-verdict": name }, "", () => {
    [filter, shown] = [name, PAGE];
    drawResults();
  });
});
filters.append(...filterButtons);

printReady.addEventListener("click", () => printLabels(null));
more.addEventListener("click", () => {
  shown += PAGE;
  drawResults();
  (list.children[shown - PAGE] as HTMLElement).focus();
});

export function showOrders(found: Order[], ifNone: Notice): void {
  [orders, notice] = [found, found.length === 0 ? ifNone : null];
  if (orders.length <= PAGE) shown = PAGE;
  if (orders.length < 2 || matching(filter).length === 0) filter = "all";
  setReady(matching("ship"));
  drawResults();
}

export function drawResults(): void {
  const visible = matching(filter);
  list.replaceChildren(...visible.slice(0, shown).map(card));
  more.hidden = visible.length <= shown;
  printReady.hidden = orders.length < 2 || matching("ship").length === 0;
  drawFilters();
  drawStatus();
}

function matching(name: Verdict | "all"): Order[] {
  return orders.filter(({ address }) => name === "all" || address.verdict === name);
}

function drawFilters(): void {
  filters.hidden = orders.length < 2;
  filters.setAttribute("aria-label", say("filter"));
  for (const [at, name] of FILTERS.entries()) {
    const count = matching(name).length;
    filterButtons[at].replaceChildren(say(name), " ", make("b", {}, String(count)));
    filterButtons[at].setAttribute("aria-pressed", String(name === filter));
    filterButtons[at].hidden = count === 0;
  }
}

/** With orders, only screen readers get this line. They read it out at each change. */
function drawStatus(): void {
  const found = FILTERS.slice(1).filter((name) => matching(name).length > 0);
  const counts = found.map((name) => `${say(name)}: ${matching(name).length}.`);
  const text = (notice ? [say(notice.phrase), notice.detail ?? ""] : counts).join(" ").trim();
  if (status.textContent !== text) status.textContent = text;
  status.className = notice ? `notice ${notice.phrase}` : "unseen";
}
