import { AlamatError, wrongType } from "./error.js";

/** Checks a call's arguments, and lays them out as `rust/request.rs` describes. */
export class Request {
  readonly numbers: number[] = [];
  maxTextBytes: number;

  constructor(maxTextBytes: number) {
    this.maxTextBytes = maxTextBytes;
  }

  number(value: unknown, name: string): void {
    if (typeof value !== "number") throw wrongType(name, "a number", value);
    this.numbers.push(value);
  }

  count(value: unknown, name: string): void {
    if (typeof value !== "number" || !Number.isInteger(value) || value < 0) {
      throw wrongType(name, "a whole number from 0", value);
    }
    this.numbers.push(value);
  }

  truth(value: unknown, name: string): void {
    if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
    this.numbers.push(Number(value));
  }

  text(value: unknown, name: string): void {
    if (typeof value !== "string") throw wrongType(name, "a string", value);
    // A unit takes a byte at least, so this text is refused without being copied.
    if (value.length > this.maxTextBytes) {
      const message = `${name} has at least ${value.length} bytes, and the limit is ${this.maxTextBytes}`;
      throw new AlamatError("text_too_long", message);
    }
    this.numbers.push(value.length);
    for (let at = 0; at < value.length; at++) this.numbers.push(value.charCodeAt(at));
  }

  choice(value: unknown, name: string, choices: readonly unknown[]): void {
    const at = choices.indexOf(value);
    if (at < 0) throw new AlamatError("invalid_argument", `${name} must be one of ${choices.join(", ")}`);
    this.numbers.push(at);
  }

  /** Writes whether an optional value follows. */
  isGiven(value: unknown): boolean {
    const given = value !== undefined && value !== null;
    this.numbers.push(Number(given));
    return given;
  }

  /** Writes a list's length, and gives its items for the caller to write. */
  list(value: unknown, name: string): readonly unknown[] {
    if (!Array.isArray(value)) throw wrongType(name, "an array", value);
    this.numbers.push(value.length);
    return value;
  }

  /** Gives an object's fields for the caller to write. With `known`, it may have no others. */
  record(value: unknown, name: string, known?: readonly string[]): Record<string, unknown> {
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      throw wrongType(name, "an object", value);
    }
    const stray = known && Object.keys(value).find((key) => !known.includes(key));
    if (known && stray !== undefined) {
      throw new AlamatError(
        "invalid_argument",
        `${name} has \`${stray}\`, and may only have ${known.join(", ")}`,
      );
    }
    return value as Record<string, unknown>;
  }
}
