// The module and the packs. Bundlers find the package's files by the literal `new URL(...)` calls.

import { download, type Progress } from "./download.js";
import { AlamatError, messageOf, wrongType } from "./error.js";
import { sizes } from "./sizes.js";

/** `"id"` or `"world"` from the package, a URL, a path in Node, or a pack's bytes. */
export type PackSource = "id" | "world" | (string & {}) | URL | ArrayBuffer | Uint8Array;

let compiled: Promise<WebAssembly.Module> | undefined;

/** All parsers share one compiled module. After a failure, the next call tries again. */
export function loadModule(): Promise<WebAssembly.Module> {
  compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

async function compile(): Promise<WebAssembly.Module> {
  const url = new URL("./alamat.wasm", import.meta.url);
  const bytes = await download(url);
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const message = `${url} cannot run here as WebAssembly with SIMD: ${messageOf(cause)}`;
    throw new AlamatError("unavailable", message, { cause });
  }
}

export async function loadPack(
  pack: PackSource,
  onProgress?: (progress: Progress) => void,
): Promise<Uint8Array> {
  if (pack === "id") return download(new URL("./id.alamat", import.meta.url), sizes.id, onProgress);
  if (pack === "world") return download(new URL("./world.alamat", import.meta.url), sizes.world, onProgress);
  if (typeof pack === "string" || pack instanceof URL) return download(pack, undefined, onProgress);
  if (ArrayBuffer.isView(pack)) return new Uint8Array(pack.buffer, pack.byteOffset, pack.byteLength);
  if (pack instanceof ArrayBuffer) return new Uint8Array(pack);
  throw wrongType("the pack", "a name, a URL or bytes", pack);
}
