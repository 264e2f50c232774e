// Usage: node screenshot.js SITE PICTURE

import { launch, serve } from "./support.js";

const [site, path] = process.argv.slice(2);
const server = await serve(site);
const browser = await launch();
const page = await browser.newPage({ locale: "en", viewport: { width: 1180, height: 800 } });
await page.goto(server.url);
await page.getByRole("button", { name: "Two orders" }).click();
await page.locator("article").first().waitFor();
await page.screenshot({ path, fullPage: true });
await browser.close();
server.close();
