import type { ErrorKind } from "./types.js";

/** What a failed call throws. */
export class AlamatError extends Error {
  override readonly name = "AlamatError";
  /** Why the call failed. */
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.kind = kind;
  }
}

/** The error for an argument of the wrong type. It repeats no text, which may be personal. */
export function wrongType(name: string, expected: string, value: unknown): AlamatError {
  let found = value === null || typeof value === "number" ? String(value) : typeof value;
  if (Array.isArray(value)) found = "an array";
  return new AlamatError("invalid_argument", `${name} must be ${expected}, not ${found}`);
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
