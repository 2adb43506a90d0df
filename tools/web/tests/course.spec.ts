import { expect } from "@playwright/test";
import { join } from "node:path";
import { answers, button, editor, test, write } from "./page";
import { root, solutionTo, startEngine, textsUnder } from "./project";

const files = textsUnder(join(root, "course"));

test("an exercise fails, gives a hint, passes, and stays passed", async ({ page }) => {
  await page.goto(".");
  await page.getByRole("link", { name: "Exercises" }).click();
  await page.getByRole("link", { name: /A function that remembers/ }).click();
  await button(page, "Check").click();
  await expect(page.locator(".outcome")).toHaveText(/^✗/);
  await expect(page.locator(".checks li").first()).toContainText("Not yet");
  await button(page, "Show a hint").click();

  await write(page, solutionTo("closures/counter"), "Your answer");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator(".outcome")).toHaveText(/^✓/);

  await page.reload();
  await expect(page.locator(".hint")).toHaveCount(1);
  await expect(editor(page, "Your answer")).toContainText("makeCounter");
  await page.getByText("The course's solution").click();
  await expect(page.locator(".lesson .listing").last()).toHaveText(solutionTo("closures/counter"));
  await page.getByRole("link", { name: "Closures and scope" }).click();
  await expect(page.getByRole("link", { name: /^Passed:/ })).toHaveText(/A function that remembers/);
});

test("mysteries can be probed, and keep their names to themselves", async ({ page }) => {
  await page.goto("#exercises/four-scopes");
  await write(page, solutionTo("closures/four-scopes"), "Your answer");
  await button(page, "Check").click();
  await expect(page.locator(".outcome")).toHaveText(/^✓/);
  await expect(page.locator(".probe").first().locator("th")).toHaveText(["L1", "L2", "L3", "L4"]);
  await expect(page.locator("main")).not.toContainText("scope=");
  await expect(button(page, "Explore")).toHaveCount(0);
});

test("every solution of the course passes in the browser", async ({ page }) => {
  const ask = await startEngine(page);
  const { exercises } = await ask("course", { files, seed: "a student" });
  expect(exercises.length).toBeGreaterThan(30);
  for (const { id, solution } of exercises)
    expect
      .soft(await ask("check", { files, id, answer: solution ?? "" }), id)
      .toMatchObject({ passed: true });
});

test("an answer can be explored in the playground, with its first test", async ({ page }) => {
  await page.goto("#exercises/counter");
  await write(page, solutionTo("closures/counter"), "Your answer");
  await button(page, "Explore").click();
  await expect(answers(page)).toContainText(["1", "2", "3"]);
});
