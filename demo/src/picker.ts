// The region picker: an ARIA combobox with a list of suggestions.

import { oneAtATime } from "./background.js";
import { find, make } from "./dom.js";
import type { Region } from "./lib/index.js";
import { labelName, say } from "./words.js";

const LEVELS = ["village", "district", "regency", "province"] as const;

/** A region's names, from its own to its province's. */
function names(region: Region): string[] {
  return LEVELS.flatMap((level) => region[level] ?? []);
}

export class Picker {
  readonly #input = find<HTMLInputElement>("#region");
  readonly #list = find("#suggestions");
  /** `null` while the list is closed. */
  #suggestions: Region[] | null = null;
  #active = -1;
  #chosen: Region | null = null;

  /** `search` gives `null` while the pack is loading. `add` takes the chosen region, as text. */
  constructor(search: (query: string) => Promise<Region[] | null>, add: (text: string) => void) {
    this.suggest = oneAtATime(async () => {
      const query = this.#input.value.trim();
      const found = query ? await search(query) : null;
      // The user may have chosen or left while the worker was busy.
      if (document.activeElement === this.#input && !this.#chosen) this.#show(found);
    });
    this.#input.addEventListener("input", () => {
      this.#chosen = null;
      this.suggest();
    });
    this.#input.addEventListener("focus", this.suggest);
    this.#input.addEventListener("blur", () => this.#show(null));
    this.#input.addEventListener("keydown", (event) => this.#onKey(event));
    // A click on the list must not take the focus, which would close it first.
    this.#list.addEventListener("mousedown", (event) => event.preventDefault());
    find("#chosen button").addEventListener("click", () => {
      if (this.#chosen) add([...names(this.#chosen), this.#chosen.postcode ?? []].flat().join(", "));
    });
  }

  /** Searches for what has been typed. */
  readonly suggest: () => Promise<void>;

  draw(): void {
    const options = (this.#suggestions ?? []).map((region, at) => this.#option(region, at));
    this.#list.replaceChildren(...options);
    this.#list.hidden = options.length === 0;
    this.#input.placeholder = say("regionHint");
    this.#input.setAttribute("aria-expanded", String(options.length > 0));
    this.#input.setAttribute("aria-activedescendant", options[this.#active]?.id ?? "");
    options[this.#active]?.scrollIntoView({ block: "nearest" });
    find("#region-status").textContent = this.#suggestions?.length === 0 ? say("noRegion") : "";
    find("#chosen").hidden = !this.#chosen;
    find("#chosen dl").replaceChildren(...(this.#chosen ? facts(this.#chosen) : []));
  }

  #show(suggestions: Region[] | null): void {
    [this.#suggestions, this.#active] = [suggestions, -1];
    this.draw();
  }

  #choose(region: Region): void {
    this.#chosen = region;
    this.#input.value = names(region)[0];
    this.#show(null);
  }

  #onKey(event: KeyboardEvent): void {
    const suggestions = this.#suggestions ?? [];
    const isArrow = event.key === "ArrowDown" || event.key === "ArrowUp";
    if (isArrow && suggestions.length === 0) {
      this.#chosen = null;
      this.suggest();
    } else if (isArrow) {
      const next = event.key === "ArrowDown" ? this.#active + 1 : Math.max(this.#active, 0) - 1;
      this.#active = (next + suggestions.length) % suggestions.length;
      this.draw();
    } else if (event.key === "Enter" && suggestions.length > 0) {
      this.#choose(suggestions[Math.max(this.#active, 0)]);
    } else if (event.key === "Escape") {
      this.#show(null);
    } else {
      return;
    }
    event.preventDefault();
  }

  #option(region: Region, at: number): HTMLElement {
    const [own, ...above] = names(region);
    const level = LEVELS[LEVELS.length - 1 - above.length];
    const option = make(
      "li",
      { id: `suggestion-${at}`, role: "option", "aria-selected": String(at === this.#active) },
      make("b", {}, own),
      " ",
      make("small", {}, labelName(level)),
      " ",
      make("span", {}, above.join(", ")),
    );
    option.addEventListener("click", () => this.#choose(region));
    return option;
  }
}

function facts(region: Region): HTMLElement[] {
  const rows = [...LEVELS, "postcode" as const].map((part) => [labelName(part), region[part]] as const);
  return [...rows, [say("regionCode"), region.code] as const].flatMap(([name, value]) => {
    return value ? [make("dt", {}, name), make("dd", {}, value)] : [];
  });
}
