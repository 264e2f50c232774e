// By default a decoder drops a leading byte-order mark, which would shift every offset.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function readString(memory: ArrayBufferLike, pointer: number, length: number): string {
  return decoder.decode(new Uint8Array(memory, pointer, length));
}

/** Reads what `rust/reply.rs` wrote, in the same order. */
export class Reply {
  readonly #memory: Float64Array;
  readonly #strings: string;
  #nextNumber: number;
  #nextUnit = 0;

  constructor(memory: Float64Array, start: number) {
    this.#memory = memory;
    this.#nextNumber = start;
    this.#strings = readString(memory.buffer, this.number(), this.number());
  }

  number(): number {
    return this.#memory[this.#nextNumber++];
  }

  count(): number {
    // Engines store a number in place only if they know that it is an integer.
    return this.number() | 0;
  }

  text(): string {
    const start = this.#nextUnit;
    this.#nextUnit += this.count();
    return this.#strings.slice(start, this.#nextUnit);
  }

  list<T>(readItem: (input: Reply) => T): T[] {
    const items: T[] = [];
    for (let left = this.count(); left > 0; left--) items.push(readItem(this));
    return items;
  }
}
