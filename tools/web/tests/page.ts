import { expect, test as base, type Locator, type Page } from "@playwright/test";
import { deflateRawSync } from "node:zlib";
import type { Workspace } from "../src/workspace/workspace";

/** Any test fails if a page throws, or asks another site for anything. */
export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (event) => faults.push(event.error().message));
    context.on("request", (request) => {
      if (!request.url().startsWith(baseURL ?? "")) faults.push(`requested ${request.url()}`);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

export const editor = (page: Page, name = "Program") => page.getByRole("textbox", { name, exact: true });

/** The cells of all rows, in order. */
export const answers = (page: Page) => page.locator(".results .answers td");

export async function write(page: Page, text: string, name = "Program") {
  await editor(page, name).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** All of an editor's text, to the letter. */
export async function expectText(page: Page, text: string, name = "Program") {
  await expect
    .poll(async () => (await editor(page, name).locator(".cm-line").allTextContents()).join("\n"))
    .toBe(text);
}

export const undo = (page: Page) => page.keyboard.press("ControlOrMeta+z");

/** The user's programs in the menu, once it is open. */
export const programs = (page: Page) => page.locator(".cards:not(.deleted) .own");

/** Opens History, and gives the entry that has this text. */
export async function versionWith(page: Page, text: string) {
  await button(page, "History").click();
  return page.locator(".versions li", { hasText: text });
}

export async function anotherTab(page: Page, address = ".") {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

/** Made as docs/playground.md describes it, and not by the page's own code. */
export const linkTo = (workspace: Partial<Workspace>) =>
  `#v1=${deflateRawSync(JSON.stringify(workspace)).toString("base64url")}`;
