// A program is never lost, and Ctrl+Z undoes the last change, whatever made it.

import { expect, type Page } from "@playwright/test";
import {
  anotherTab,
  button,
  editor,
  expectText,
  linkTo,
  programs,
  test,
  undo,
  versionWith,
  write,
} from "./page";

const columns = (page: Page) => page.locator(".heading .spec");
const three = ["classes", "prototypes", "multimethods"];

async function chooseForA(page: Page, preset: string) {
  await button(page, /^Column A/).click();
  await button(page, preset).click();
  await button(page, "Close").click();
}

test("Ctrl+Z takes back Make that change, and then the typing", async ({ page }) => {
  await page.goto(".");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.insertText("// Typed.");
  await button(page, "Make that change").first().click();
  await expect(columns(page).first()).toContainText("this=callsite");
  await editor(page).focus();
  await undo(page);
  await expect(columns(page)).toHaveText(three);
  await expect(editor(page)).toContainText("// Typed.");
  await undo(page);
  await expect(editor(page)).not.toContainText("// Typed.");

  await page.keyboard.press("ControlOrMeta+Shift+z");
  await button(page, "Redo").click();
  await expect(columns(page).first()).toContainText("this=callsite");
  await page.reload();
  await button(await versionWith(page, "Make that change"), "Bring back").click();
  await expect(columns(page)).toHaveText(three);
  await expect(editor(page)).toContainText("// Typed.");
});

test("Undo goes through every editor, the columns and the programs opened, in order", async ({ page }) => {
  await page.goto(".");
  await write(page, "print 1;");
  await button(page, "Model").click();
  await write(page, "// My model.", "Model");
  await page.getByLabel("Start from an example model").selectOption({ index: 1 });
  await button(page, "Add a column").click();
  await undo(page);
  await expect(page.getByRole("dialog")).toBeHidden();
  await button(page, "Programs and examples").click();
  await button(page, /^three answers/).click();
  await page.goto(linkTo({ source: "print 2;" }));
  await expectText(page, "print 2;");

  await undo(page);
  await expect(editor(page)).toContainText("speak");
  await undo(page);
  await expectText(page, "print 1;");
  await undo(page);
  await expectText(page, "// My model.", "Model");
  await expect(columns(page)).toHaveText(three);
  await page.reload();
  await expectText(page, "print 1;");
  await expect(await versionWith(page, "// My model.")).toContainText("Before an example model");
});

test("a word is undone at once, and typing goes on from where it was", async ({ page }) => {
  await page.clock.setFixedTime(0);
  await page.goto(linkTo({ source: "print 1;\nprint 2;" }));
  await editor(page).press("ControlOrMeta+Home");
  await page.keyboard.type("abc");
  await editor(page).press("ControlOrMeta+End");
  await undo(page);
  await page.keyboard.type("x");
  await expectText(page, "xprint 1;\nprint 2;");
});

test("text that is typed over is kept, and only routine versions are ever pushed out", async ({ page }) => {
  await page.goto(".");
  await button(page, "Model").click();
  await write(page, "// My model.", "Model");
  await page.getByLabel("Start from an example model").selectOption({ index: 1 });
  await button(page, "Program").click();
  for (let count = 100; count < 135; count++)
    await write(page, `${count} was here ${count % 2 ? "once" : "too"}`);
  await page.reload();
  await expect(await versionWith(page, "133 was here")).toContainText("Before a large edit");
  await expect(page.locator(".versions li")).toHaveCount(31);
  await expect(page.locator(".versions li").last()).toContainText("// My model.");
});

test("tabs follow each other's text and columns, and each steps alone", async ({ page }) => {
  await page.goto(".");
  await write(page, "print 0;");
  const newer = await anotherTab(page);
  await chooseForA(newer, "lua");
  await write(newer, "print 1;");
  await expectText(page, "print 1;");
  await button(page, "Step").click();
  await editor(page).press("End");
  await page.keyboard.type(" ");
  await expectText(newer, "print 1; ");
  await expect(button(newer, "Results")).toHaveAttribute("aria-pressed", "true");
  await newer.reload();
  await expect(columns(newer).first()).toHaveText("lua");
});

test("undoing another tab's change keeps it", async ({ page }) => {
  await page.goto(".");
  await write(page, "print 0;");
  await write(await anotherTab(page), "print 1;");
  await expectText(page, "print 1;");
  await undo(page);
  await expectText(page, "print 0;");
  await expect(await versionWith(page, "print 1;")).toContainText("Before Undo");
});

test("a tab that missed a change of columns keeps it when it saves its text", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["storage", "focus"])
      addEventListener(name, (event) => event.stopImmediatePropagation());
  });
  await page.goto(".");
  await write(page, "print 0;");
  const newer = await anotherTab(page);
  await chooseForA(newer, "lua");
  await editor(page).press("End");
  await page.keyboard.type(" ");
  await expectText(newer, "print 0; ");
  for (const tab of [page, newer]) await expect(columns(tab).first()).toHaveText("lua");
});

test("a deleted program can be brought back until it is deleted for good", async ({ page }) => {
  await page.goto(".");
  await write(page, "print 0;");
  await write(page, "// Mine.");
  await button(page, "Programs and examples").click();
  await button(page, "Delete this program").click();
  await expect(programs(page)).toHaveCount(0);
  await undo(page);
  await button(page, "Delete this program").click();

  const later = await anotherTab(page);
  await expect(editor(later)).toContainText("speak");
  await button(later, "Programs and examples").click();
  await button(later, "Mine. Bring back").click();
  await expect(programs(page)).toHaveText(["Mine."]);

  await button(later, "Delete this program").click();
  await expect(programs(page)).toHaveCount(0);
  later.on("dialog", (dialog) => void dialog.accept());
  await button(later, "Delete for good").click();
  await expect(page.locator(".cards .own")).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("Tell apart says where a program is that another tab deleted, and it is there", async ({ page }) => {
  await page.goto(".");
  await write(page, "print 7;");
  await button(page, "Tell apart").click();
  await expect(page.getByText("Yours stays under Programs.")).toBeVisible();
  const other = await anotherTab(page);
  await button(other, "Programs and examples").click();
  await button(other, "Delete this program").click();
  await expect(page.getByText("Yours is under Programs, among the deleted.")).toBeVisible();

  await button(page, "Open this program").click();
  await page.reload();
  await button(page, "Programs and examples").click();
  await button(page, "print 7; Bring back").click();
  await button(page, /^print 7;/).click();
  await expectText(page, "print 7;");
});
