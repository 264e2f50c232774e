// A server on localhost, and Chromium.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { chromium } from "playwright-core";

const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript" };

/** Serves a folder under a subpath, as GitHub Pages does. A function in `routes` answers for its path. */
export async function serve(folder) {
  const routes = new Map();
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/^\/site\//, "") || "index.html";
    requests.push(path);
    if (routes.has(path)) return routes.get(path)(response);
    const body = path.startsWith("/") ? null : await readFile(join(folder, path)).catch(() => null);
    response.statusCode = body ? 200 : 404;
    response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream").end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/site/`, routes, requests, close };
}

/** A route for a page that has only this markup. */
export function html(markup) {
  const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">';
  return (response) => response.setHeader("Content-Type", "text/html").end(head + markup);
}

export function launch() {
  return chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}
