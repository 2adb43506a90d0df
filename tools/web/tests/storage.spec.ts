// Storage that is full, blocked, damaged, cleared, or written by an earlier release.

import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { anotherTab, button, editor, expectText, programs, test, versionWith, write } from "./page";

const name = "Your answer";
const warning = (page: Page) => page.getByRole("alert");

/** Leaves no room at all, as another site on the same host might. */
const fill = (page: Page) =>
  page.evaluate(() => {
    let filler = "";
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // The next is half as long.
      }
    }
  });

const makeRoom = (page: Page) => page.evaluate(() => localStorage.removeItem("filler"));

test("with storage full, a program outlasts Tell apart and a reload, and is saved once there is room", async ({
  page,
}) => {
  await page.goto(".");
  await fill(page);
  await write(page, "print 7;");
  await expect(warning(page)).toHaveText(/not keeping your work.*until you close this tab/);
  await button(page, "Tell apart").click();
  await expect(page.getByText(/^Yours is not saved/)).toBeVisible();
  await button(page, "Open this program").click();
  await page.reload();
  await button(page, "Programs and examples").click();
  await expect(button(page, "print 7; Not saved")).toBeVisible();

  const other = await anotherTab(page);
  await makeRoom(other);
  await expect(warning(page)).toBeHidden();
  await other.reload();
  await button(other, "Programs and examples").click();
  await expect(programs(other)).toHaveText(["print 7;"]);
});

test("with storage full, Reset does not replace an answer that it can't keep", async ({ page }) => {
  await page.goto("#exercises/counter");
  await write(page, "// Mine.", name);
  await fill(page);
  await button(page, "Reset").click();
  await expect(editor(page, name)).toContainText("makeCounter");
  await expect(warning(page)).toBeVisible();
  await expectText(await anotherTab(page, "#exercises/counter"), "// Mine.", name);
  await page.goto("#exercises");
  await expect(page.locator(".contents")).not.toContainText("kept in this browser");
});

test("work that waited for room does not overwrite what another tab saved meanwhile", async ({ page }) => {
  await page.goto(".");
  await write(page, 'print "first";');
  await fill(page);
  await write(page, 'print "first"; // and more');
  await expect(warning(page)).toBeVisible();
  const newer = await anotherTab(page);
  await write(newer, 'print "f";');
  await expectText(page, 'print "f";');
  await makeRoom(newer);
  await expect(warning(page)).toBeHidden();
  await expectText(newer, 'print "f";');
  await expect(await versionWith(newer, "and more")).toHaveCount(1);
});

test("with storage blocked, work lasts as long as the page, which offers it as a file", async ({ page }) => {
  await page.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("Denied.", "SecurityError");
        },
      });
    }
  });
  await page.goto(".");
  await write(page, 'print "é";');
  await expect(warning(page)).toHaveText(/until you leave or reload this page/);
  await page.getByRole("link", { name: "Exercises" }).click();
  await page.getByRole("link", { name: "Start" }).click();
  await write(page, "// Mine.", name);
  await button(page, "Reset").click();
  await page.getByRole("link", { name: "Next exercise" }).click();
  await page.getByRole("link", { name: "Previous exercise" }).click();
  await expect(button(page, "Bring it back")).toBeVisible();

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/earlier version.*\n\/\/ Mine\.[^]*print "é";/);
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe("beforeunload");
  await question.dismiss();
});

test("what is left of a damaged item is shown, and outlasts the next save", async ({ page }) => {
  await page.goto(".");
  await page.evaluate(() =>
    Object.assign(localStorage, {
      "paralox.v1.program.1": '{"source":"print 1;","variants":7,"model":"","input":"","savedAt":5}',
      "paralox.v1.program.2": '{"source":"print 2; // cut sh',
      "paralox.v1.exercise.counter": '{"answer":"// cut sho',
      "paralox.v1.exercise.counter/1": "[",
      "paralox.v1.seed": "{",
    }),
  );
  const tab = await anotherTab(page);
  await expectText(tab, "print 1;");
  await button(tab, "Programs and examples").click();
  await button(tab, /damaged/).click();
  await expect(editor(tab)).toContainText("print 2; // cut sh");
  await tab.goto("#exercises/counter");
  await button(tab, "Show a hint").click();
  await tab.reload();
  await expect(editor(tab, name)).toContainText("// cut sho");
});

test("an open program that vanishes from storage is saved again", async ({ page }) => {
  await page.goto(".");
  await write(page, "print 7;");
  const other = await anotherTab(page, "icon.svg");
  await other.evaluate(() => localStorage.clear());
  await expect.poll(() => other.evaluate(() => JSON.stringify(localStorage))).toContain("print 7;");
});

test.describe("what release 0.1.0 wrote opens whole", () => {
  const sample = JSON.parse(readFileSync(new URL("samples/0.1.0.json", import.meta.url), "utf8")) as {
    link: string;
    localStorage: Record<string, string>;
    sessionStorage: Record<string, string>;
  };

  async function expectProgram(page: Page) {
    await expectText(page, '// Zoë\'s program\nprint readLine();\nprint "é🙂";');
    await expect(page.locator(".heading .spec")).toHaveText(["classes", "lua", "multimethods", "mine.lox"]);
    await expect(button(page, "Last step")).toHaveAttribute("aria-disabled", "true");
    await expect(page.locator(".prints samp").first()).toHaveText("typed input");
    await button(page, "Model").click();
    await expectText(page, 'base("classes");', "Model");
  }

  test("a link", async ({ page }) => {
    await page.goto(sample.link);
    await expectProgram(page);
  });

  test("programs, answers, progress, the seed and the theme", async ({ page }) => {
    await page.goto("icon.svg");
    await page.evaluate((items) => {
      Object.assign(localStorage, items.localStorage);
      Object.assign(sessionStorage, items.sessionStorage);
    }, sample);
    await page.goto(".");
    await expectProgram(page);
    await expectProgram(await anotherTab(page));
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
    await button(page, "Programs and examples").click();
    await expect(programs(page)).toHaveText(["Zoë's program", 'print "first";']);
    await button(page, "Close").click();

    await page.goto("#exercises");
    await expect(page.getByRole("link", { name: /^Passed:/ })).toHaveText([/A function that remembers/]);
    await expect(page.getByRole("link", { name: /^Solved once/ })).toHaveText([/The variable, or its value/]);
    for (const [id, text] of Object.entries({
      wallet: "// Half done.",
      "shared-or-copied": "Spoilt since it passed.",
      "closure-mystery": "seed: student-65396",
      counter: "count = count + step;",
    })) {
      await page.goto(`#exercises/${id}`);
      await expect(editor(page, name)).toContainText(text);
    }
    await expect(page.locator(".hint")).toHaveCount(1);
  });
});
