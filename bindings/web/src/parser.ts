import { loadModule, loadPack, type PackSource } from "./assets.js";
import { codeSystemNames, readAddress, readRegion, writeAddress, writeFields, writeHints } from "./codecs.js";
import type { Progress } from "./download.js";
import { AlamatError, wrongType } from "./error.js";
import { type Call, Instance } from "./instance.js";
import type { Reply } from "./reply.js";
import type { Request } from "./request.js";
import type { Address, CodeSystem, Fields, Hints, Info, Region } from "./types.js";

/** A result's strings can be longer than its text, since names are written out. This leaves them room. */
const RESULT_GROWTH = 16;

export interface OpenOptions {
  /** Called as the pack arrives. */
  onProgress?: (progress: Progress) => void;
}

export interface SearchOptions {
  /** The code of the region to search inside. */
  parent?: string | null;
  /** The most regions to give: 10 by default. */
  limit?: number;
}

/** Parses addresses with one pack. Open one and keep it. A failed call throws an `AlamatError`. */
export class Parser {
  /** The pack, and the engine that runs it. */
  readonly info: Info;
  #instance: Instance | null;

  private constructor(instance: Instance) {
    this.info = structuredClone(instance.info);
    this.#instance = instance;
  }

  /** Loads a pack: by default `id`, for Indonesia. Nothing is fetched after that. */
  static async open(pack: PackSource = "id", options?: OpenOptions): Promise<Parser> {
    const [module, bytes] = await Promise.all([loadModule(), loadPack(pack, options?.onProgress)]);
    return new Parser(new Instance(module, bytes));
  }

  /** Parses one address, or a message that holds one. */
  parse(text: string, hints?: Hints): Address {
    return readAddress(this.#callWithText("parse", text, hints));
  }

  /**
   * Parses a text that may hold several orders, and gives one result for each: none if it has no address.
   * A result's `text` is its order's stretch of the input, and its offsets count from there.
   */
  parseAll(text: string, hints?: Hints): Address[] {
    return this.#callWithText("parse_all", text, hints).list(readAddress);
  }

  /** Parses an address that is split over a form's fields. The result's `text` has the filled ones, a line each. */
  parseFields(fields: Fields, hints?: Hints): Address {
    const reply = this.#call("parse_fields", (out) => {
      writeFields(out, fields, "fields");
      writeHints(out, hints ?? {}, "hints");
    });
    return readAddress(reply);
  }

  /** Parses many texts. Each gets its own result or its own error, in order. */
  parseBatch(texts: readonly string[], hints?: Hints): (Address | AlamatError)[] {
    if (!Array.isArray(texts)) throw wrongType("the texts", "an array", texts);
    return Array.from(texts, (text) => {
      try {
        return this.parse(text, hints);
      } catch (error) {
        if (error instanceof AlamatError) return error;
        throw error;
      }
    });
  }

  /** The lines to print on a parcel, each at most `width` characters wide. The least width is 16. */
  label(address: Address, width = 32): string[] {
    const reply = this.#call("label", (out) => {
      out.maxTextBytes *= RESULT_GROWTH;
      writeAddress(out, address, "the address");
      out.count(width, "the width");
    });
    return reply.list(() => reply.text());
  }

  /** A `phone` element's value as it is dialled at home, such as `0812-0000-1111`. */
  localPhone(value: string): string {
    return this.#call("local_phone", (out) => out.text(value, "the phone number")).text();
  }

  /** The regions whose names best continue what was typed. */
  searchRegions(query: string, options?: SearchOptions): Region[] {
    const reply = this.#call("search_regions", (out) => {
      const { parent, limit } = out.record(options ?? {}, "options", ["parent", "limit"]);
      out.text(query, "the query");
      if (out.isGiven(parent)) out.text(parent, "options.parent");
      out.count(limit ?? 10, "options.limit");
    });
    return reply.list(readRegion);
  }

  /** The regions directly inside the one with this code; without a code, the provinces. */
  regionChildren(parent?: string | null): Region[] {
    const reply = this.#call("region_children", (out) => {
      if (out.isGiven(parent)) out.text(parent, "the parent's code");
    });
    return reply.list(readRegion);
  }

  /** The region with this code, if there is one. */
  region(code: string, system: CodeSystem = "official"): Region | null {
    const reply = this.#call("region_by_code", (out) => {
      out.choice(system, "the code system", codeSystemNames);
      out.text(code, "the code");
    });
    return reply.count() ? readRegion(reply) : null;
  }

  /** Lets go of the pack's memory, though the parser is still held. Results stay valid, and later calls fail. */
  free(): void {
    this.#instance = null;
  }

  #callWithText(name: Call, text: string, hints?: Hints): Reply {
    return this.#call(name, (out) => {
      out.text(text, "the text");
      writeHints(out, hints ?? {}, "hints");
    });
  }

  #call(name: Call, write: (out: Request) => void): Reply {
    if (!this.#instance) throw new AlamatError("invalid_argument", "the parser was freed");
    this.#instance = this.#instance.usable();
    return this.#instance.call(name, write);
  }
}
