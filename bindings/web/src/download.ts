import { AlamatError, messageOf } from "./error.js";

/** How much of a pack has arrived. */
export interface Progress {
  /** The bytes so far, after any decompression. */
  loaded: number;
  /** The pack's size, or `null` while it is unknown. It is never below `loaded`, and equals it at the end. */
  total: number | null;
}

type Bytes = Uint8Array<ArrayBuffer>;

/** Reads a URL, or in Node a file. `size` is its length, if the caller knows it. */
export async function download(
  place: URL | string,
  size?: number,
  onProgress?: (progress: Progress) => void,
): Promise<Bytes> {
  const failed = (cause: unknown): never => {
    throw new AlamatError("io", `${place}: ${messageOf(cause)}`, { cause });
  };
  const response = await request(place).catch(failed);
  if (!response.ok) failed(`the server answered with status ${response.status}`);

  const expected = size ?? statedLength(response.headers);
  const reader = response.body?.getReader();
  const chunks: Bytes[] = [];
  let loaded = 0;
  while (reader) {
    onProgress?.({ loaded, total: expected !== null && loaded <= expected ? expected : null });
    const { done, value } = await reader.read().catch(failed);
    if (done) break;
    chunks.push(value);
    loaded += value.length;
  }
  if (loaded !== expected) onProgress?.({ loaded, total: loaded });
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

async function request(place: URL | string): Promise<Response> {
  // Node's `fetch` reads no files. Bundlers would try to resolve an import, but not this call.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const address = String(place);
  if (!files || /^(https?|blob|data):/i.test(address)) return fetch(place);
  const bytes = await files.readFile(address.startsWith("file:") ? new URL(address) : address);
  return new Response(bytes, { headers: { "Content-Length": String(bytes.length) } });
}

/** The length of a compressed body says nothing about what it unpacks to. */
function statedLength(headers: Headers): number | null {
  return headers.has("Content-Encoding") ? null : Number(headers.get("Content-Length")) || null;
}
