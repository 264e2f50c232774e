export type { PackSource } from "./assets.js";
export type { Progress } from "./download.js";
export { AlamatError } from "./error.js";
export { type OpenOptions, Parser, type SearchOptions } from "./parser.js";
export * from "./types.js";
