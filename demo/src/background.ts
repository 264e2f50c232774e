import type { Progress } from "./lib/index.js";
import type { Answers, Failure, Message, Question } from "./worker.js";

/** The page's end of the worker, which answers in the order in which it is asked. */
export class Background {
  readonly #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  readonly #waiting: { resolve(answer: unknown): void; reject(failure: Failure): void }[] = [];

  constructor(onProgress: (progress: Progress) => void) {
    this.#worker.addEventListener("message", ({ data }: MessageEvent<Message>) => {
      if ("progress" in data) onProgress(data.progress);
      else if ("answer" in data) this.#waiting.shift()?.resolve(data.answer);
      else this.#waiting.shift()?.reject(data.failure);
    });
    this.#worker.addEventListener("error", () => {
      this.#waiting.shift()?.reject({ message: "worker.js did not start" });
    });
  }

  /** It rejects with a `Failure`. */
  ask<Call extends keyof Answers>(call: Call, text = ""): Promise<Answers[Call]> {
    this.#worker.postMessage({ call, text } satisfies Question);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  stop(): void {
    this.#worker.terminate();
  }
}

/** Makes `refresh` run one at a time. All the calls during a run become one more run. */
export function oneAtATime(refresh: () => Promise<void>): () => Promise<void> {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    while (isWanted && !isRunning) {
      [isWanted, isRunning] = [false, true];
      await refresh().finally(() => (isRunning = false));
    }
  };
}
