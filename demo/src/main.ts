// Loads the parser, and joins the page's parts.

import { Background, oneAtATime } from "./background.js";
import { button, find } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import type { Progress } from "./lib/index.js";
import { Picker } from "./picker.js";
import { drawResults, showOrders } from "./results.js";
import { type Language, language, say, speak } from "./words.js";
import type { Failure } from "./worker.js";

const chat = find<HTMLTextAreaElement>("#chat");
const languageButtons = document.querySelectorAll<HTMLButtonElement>("#languages button");
/** `null` until the pack has loaded. */
let parser: Background | null = null;
/** One paste can fire many events, and drawing its orders again would take the focus from them. */
let lastRead: string | null = null;

const readChat = oneAtATime(async () => {
  const text = chat.value;
  find("#clear").hidden = text === "";
  if (!parser || text === lastRead) return;
  lastRead = text;
  try {
    showOrders(await parser.ask("orders", text), { phrase: text.trim() ? "noAddress" : "empty" });
  } catch (failure) {
    const { kind, message } = failure as Failure;
    showOrders(
      [],
      kind === "text_too_long" ? { phrase: "tooLong" } : { phrase: "readFailed", detail: message },
    );
  }
});

const picker = new Picker(async (query) => parser?.ask("regions", query) ?? null, addToChat);

function setChat(text: string): void {
  chat.value = text;
  readChat();
}

/** Adds text where the caret last stood. */
function addToChat(text: string): void {
  const followsWord = /[^\s,]$/.test(chat.value.slice(0, chat.selectionStart));
  chat.setRangeText(followsWord ? `, ${text}` : text, chat.selectionStart, chat.selectionEnd, "end");
  chat.focus();
  readChat();
}

function showProgress({ loaded, total }: Progress): void {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  const megabytes = (bytes: number): string => (bytes / 1e6).toLocaleString(language, digits);
  if (total) find<HTMLProgressElement>("#progress").value = loaded / total;
  find("#loaded").textContent = `${megabytes(loaded)} / ${total ? megabytes(total) : "?"} MB`;
}

async function load(): Promise<void> {
  find("#failure").hidden = true;
  find("#loading").hidden = false;
  find("#progress").removeAttribute("value");
  const starting = new Background(showProgress);
  try {
    await starting.ask("load");
    parser = starting;
  } catch (failure) {
    starting.stop();
    find("#cause").textContent = (failure as Failure).message;
    find("#failure").hidden = false;
  }
  find("#loading").hidden = true;
  readChat();
  picker.suggest();
}

function switchTo(chosen: Language): void {
  speak(chosen);
  for (const choice of languageButtons) choice.setAttribute("aria-pressed", String(choice.lang === chosen));
  chat.placeholder = say("chatHint");
  drawResults();
  picker.draw();
}

for (const [name, lines] of EXAMPLES) {
  find("#examples").append(button({ "data-say": name }, "", () => setChat(lines.join("\n"))));
}
for (const choice of languageButtons)
  choice.addEventListener("click", () => switchTo(choice.lang as Language));
chat.addEventListener("input", readChat);
find("#clear").addEventListener("click", () => {
  setChat("");
  chat.focus();
});
find("#retry").addEventListener("click", () => {
  chat.focus();
  load();
});

switchTo(navigator.language.startsWith("id") ? "id" : "en");
readChat();
load();
