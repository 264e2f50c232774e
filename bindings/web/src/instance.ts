import { errorKindNames, readInfo } from "./codecs.js";
import { AlamatError, messageOf } from "./error.js";
import { readString, Reply } from "./reply.js";
import { Request } from "./request.js";
import type { Info } from "./types.js";

export type Call =
  | "open"
  | "parse"
  | "parse_all"
  | "parse_fields"
  | "label"
  | "local_phone"
  | "search_regions"
  | "region_children"
  | "region_by_code";

/** What `rust/lib.rs` exports. */
interface Exports extends Record<Call, () => number> {
  memory: WebAssembly.Memory;
  max_text_bytes(): number;
  pack_buffer(length: number): number;
  request_buffer(length: number): number;
}

/** A pointer's place among the memory's numbers. Those past 2 GiB arrive negative. */
function numberAt(pointer: number): number {
  return (pointer >>> 0) / Float64Array.BYTES_PER_ELEMENT;
}

/** One instance of the module, with one pack. Dropping it gives all its memory back. */
export class Instance {
  readonly info: Info;
  readonly #module: WebAssembly.Module;
  readonly #exports: Exports;
  readonly #packPointer: number;
  readonly #maxTextBytes: number;
  #view = new Float64Array();
  #hasPanicked = false;

  constructor(module: WebAssembly.Module, pack: Uint8Array) {
    const panicked = (pointer: number, length: number): never => {
      throw new Error(readString(this.#exports.memory.buffer, pointer >>> 0, length));
    };
    this.#module = module;
    this.#exports = new WebAssembly.Instance(module, { host: { panicked } }).exports as unknown as Exports;
    this.#maxTextBytes = this.#exports.max_text_bytes();
    this.#packPointer = this.#exports.pack_buffer(pack.length);
    new Uint8Array(this.#exports.memory.buffer).set(pack, this.#packPointer);
    this.info = readInfo(this.call("open", () => {}));
  }

  /** This instance, or a new one if a panic left it in the middle of a call. */
  usable(): Instance {
    if (!this.#hasPanicked) return this;
    const pack = new Uint8Array(this.#exports.memory.buffer, this.#packPointer, this.info.packBytes);
    return new Instance(this.#module, pack);
  }

  /** The reply must be read before the next call. */
  call(name: Call, write: (out: Request) => void): Reply {
    const request = new Request(this.#maxTextBytes);
    write(request);
    const reply = this.#send(name, request.numbers);
    const failure = reply.count();
    if (failure) throw new AlamatError(errorKindNames[failure - 1], reply.text());
    return reply;
  }

  #send(name: Call, numbers: number[]): Reply {
    try {
      const requestStart = numberAt(this.#exports.request_buffer(numbers.length));
      this.#memory().set(numbers, requestStart);
      const replyStart = numberAt(this.#exports[name]());
      return new Reply(this.#memory(), replyStart);
    } catch (cause) {
      this.#hasPanicked = true;
      throw new AlamatError("panic", `a bug in alamat: ${messageOf(cause)}`, { cause });
    }
  }

  #memory(): Float64Array {
    // A view becomes empty when the memory grows.
    if (this.#view.length === 0) this.#view = new Float64Array(this.#exports.memory.buffer);
    return this.#view;
  }
}
