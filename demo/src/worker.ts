// The parser runs here, so that a long paste never holds up typing.

import {
  type Address,
  type AlamatError,
  type ErrorKind,
  Parser,
  type Progress,
  type Region,
} from "./lib/index.js";

/** What a thermal printer of 58 mm holds. */
const LABEL_WIDTH = 32;
const SUGGESTIONS = 6;

export interface Order {
  /** Its place in the chat, from 1. */
  number: number;
  address: Address;
  label: string[];
}

export interface Answers {
  load: null;
  orders: Order[];
  regions: Region[];
}

export interface Question {
  call: keyof Answers;
  text: string;
}

export interface Failure {
  kind?: ErrorKind;
  message: string;
}

export type Message = { progress: Progress } | { answer: Answers[keyof Answers] } | { failure: Failure };

let parser: Parser;

function send(message: Message): void {
  postMessage(message);
}

async function answer({ call, text }: Question): Promise<Answers[keyof Answers]> {
  switch (call) {
    case "load":
      parser = await Parser.open("id", { onProgress: (progress) => send({ progress }) });
      return null;
    case "orders":
      return parser
        .parseAll(text)
        .map((address, at) => ({ number: at + 1, address, label: parser.label(address, LABEL_WIDTH) }));
    case "regions":
      return parser.searchRegions(text, { limit: SUGGESTIONS });
  }
}

addEventListener("message", async ({ data }: MessageEvent<Question>) => {
  try {
    send({ answer: await answer(data) });
  } catch (error) {
    // Posting the error itself would drop its kind.
    const { kind, message } = error as AlamatError;
    send({ failure: { kind, message } });
  }
});
