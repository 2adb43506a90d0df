// An answer is never lost, and "Passed" is true of the answer as it stands.

import { expect, type Page } from "@playwright/test";
import { anotherTab, button, editor, expectText, test, undo, versionWith, write } from "./page";
import { solutionTo } from "./project";

const address = "#exercises/counter";
const name = "Your answer";
const solution = solutionTo("closures/counter");
const passed = (page: Page) => page.getByText("✓ Passed");

async function solve(page: Page) {
  await write(page, solution, name);
  await button(page, "Check").click();
  await expect(passed(page)).toBeVisible();
}

test("a reset answer comes back by Ctrl+Z, and after a reload by a button", async ({ page }) => {
  await page.goto(address);
  await write(page, "// Mine.", name);
  await button(page, "Reset").press("Enter");
  await expect(editor(page, name)).toContainText("makeCounter");
  await undo(page);
  await expectText(page, "// Mine.", name);

  await button(page, "Reset").click();
  await page.reload();
  await expect(editor(page, name)).toContainText("makeCounter");
  await button(page, "Bring it back").press("Enter");
  await expectText(page, "// Mine.", name);
  await expect(editor(page, name)).toBeFocused();
});

test("bringing a version back keeps the text that it replaces", async ({ page }) => {
  await page.goto(address);
  await write(page, "// One.", name);
  await button(page, "Reset").click();
  await write(page, "// Two.", name);
  await button(await versionWith(page, "// One."), "Bring back").click();
  await page.reload();
  await expectText(page, "// One.", name);
  await button(await versionWith(page, "// Two."), "Bring back").click();
  await expectText(page, "// Two.", name);
});

test("after an edit and Reset, the answer that comes back is the one that passed", async ({ page }) => {
  await page.goto(address);
  await solve(page);
  await write(page, "// Broken.", name);
  await button(page, "Reset").click();
  await button(page, "Bring it back").click();
  await expectText(page, solution, name);
  await expect(passed(page)).toBeVisible();
});

test("Passed goes when the answer changes, and the answer that passed comes back", async ({ page }) => {
  await page.goto(address);
  await solve(page);
  await button(page, "Reset").click();
  await expect(passed(page)).toBeHidden();
  await expect(page.locator(".outcome")).toBeHidden();

  await write(page, "fun makeCounter(step) {}", name);
  await button(page, "Check").click();
  await expect(page.locator(".outcome")).toHaveText(/^✗/);
  await expect(passed(page)).toBeHidden();
  await page.goto("#exercises");
  await page.reload();
  await expect(page.getByRole("link", { name: /^Solved once/ })).toHaveText(/A function that remembers/);
  await expect(page.getByText(/0 of \d+ passed/)).toBeVisible();

  await page.goto(address);
  await button(page, "Check").click();
  await expect(page.locator(".outcome")).toHaveText(/^✗/);
  await button(page, "Bring it back").click();
  await expectText(page, solution, name);
  await expect(passed(page)).toBeVisible();
  await expect(page.locator(".outcome")).toBeHidden();
});

test("a pass under other tests counts only if the answer passes today's", async ({ page }) => {
  await page.goto(".");
  await page.evaluate(
    (answers) => {
      for (const [id, answer] of Object.entries(answers)) {
        const version = { reason: "Passed", passedBy: "another site", savedAt: 1, value: { answer } };
        localStorage[`paralox.v1.exercise.${id}`] = JSON.stringify({ answer, passed: true, hints: 0 });
        localStorage[`paralox.v1.exercise.${id}/1`] = JSON.stringify(version);
      }
    },
    { counter: "fun makeCounter(step) {}", wallet: solutionTo("closures/wallet") },
  );
  await page.goto("#exercises");
  await expect(page.getByRole("link", { name: /^Passed:/ })).toHaveText([/Sharing in spite of copies/]);
  await page.goto(address);
  await expect(await versionWith(page, "makeCounter")).toContainText("Passed an earlier edition");
  await expect(passed(page)).toBeHidden();
});

test("an older tab follows the answer, the hints and the progress", async ({ page }) => {
  await page.goto(address);
  await write(page, "// Older.", name);
  const contents = await anotherTab(page, "#exercises");
  const newer = await anotherTab(page, address);
  await button(newer, "Show a hint").click();
  await solve(newer);
  await expect(contents.getByRole("link", { name: /^Passed:/ })).toHaveCount(1);
  await expect(passed(page)).toBeVisible();
  await expect(page.locator(".hint")).toHaveCount(1);

  await editor(page, name).press("ControlOrMeta+End");
  await page.keyboard.type(" ");
  await expectText(newer, `${solution} `, name);
  await expect(await versionWith(newer, "// Older.")).toBeVisible();
});

test("a tab that missed the news does not overwrite the newer answer, and loses nothing", async ({
  page,
}) => {
  await page.addInitScript(() => {
    for (const name of ["storage", "focus"])
      addEventListener(name, (event) => event.stopImmediatePropagation());
  });
  await page.goto(address);
  await write(page, "// Older.", name);
  const newer = await anotherTab(page, address);
  await solve(newer);
  await expectText(page, "// Older.", name);

  await page.keyboard.type("!");
  await expectText(page, solution, name);
  await newer.reload();
  await expectText(newer, solution, name);
  await expect(await versionWith(page, "// Older.!")).toContainText("out of date");
});
