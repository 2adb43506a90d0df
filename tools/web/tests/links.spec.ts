import { expect } from "@playwright/test";
import { answers, button, editor, linkTo, test, write } from "./page";

// Made by the first release. Every later one must open it.
const version1 =
  "#v1=BcFBCsIwEAXQq4S_anEQdJniDbyBcTGmswikk5BJSkE8kOfwYr73hpXRosCjtqTdNeH1nlSm2Z1cgPt9A5agIOzcEms3-AfyYBC2pHLO5SCLpcotcxc8CVtZJcPjxSZTQMxsJhYwLyAkraPDY5dmqai7gGBdKvz18wc";

test("a link holds the program, the variants and the step", async ({ page, browser }) => {
  await page.goto(linkTo({ source: "", variants: ["lua", "classes,scope=late"] }));
  await write(page, 'print "één";\nprint 2;\nprint 3;');
  await button(page, "Step").click();
  await button(page, "Step forward").click();
  await button(page, "Share").click();
  const link = await page.getByLabel("Link").inputValue();

  const reader = await browser.newPage();
  await reader.goto(link);
  await expect(reader.locator(".happening")).toHaveText(["line 2 printed 2", "line 2 printed 2"]);
  await expect(reader.locator(".prints samp").first()).toHaveText("één");
  await expect(button(reader, "Column B: classes,scope=late")).toBeVisible();
  await reader.close();
});

test("a link of version 1 opens", async ({ page }) => {
  await page.goto(version1);
  await expect(page.locator(".prints samp")).toHaveText(["version 1 é", "version 1 é"]);
});

test("the text survives a reload, a link, and edits to the link's program", async ({ page }) => {
  await page.goto(".");
  await write(page, 'print "mine";');
  await page.reload();
  await expect(editor(page)).toHaveText('print "mine";');

  await page.goto(linkTo({ source: '\uFEFFprint "theirs";\r\n' }));
  await expect(answers(page).first()).toHaveText("theirs");
  await write(page, 'print "theirs, edited";');
  await expect(page).not.toHaveURL(/#v1=/);
  await page.reload();
  await expect(answers(page).first()).toHaveText("theirs, edited");

  await button(page, "Programs and examples").click();
  await button(page, /^print "mine";/).click();
  await expect(answers(page).first()).toHaveText("mine");
});

test("a bad link is refused with its cause, and leaves the text alone", async ({ page }) => {
  await page.goto(".");
  await write(page, "print 1;");
  for (const [link, cause] of [
    [version1.slice(0, -9), /damaged/],
    ["#v2=abc", /newer version/],
    [linkTo({ source: "", variants: [] }), /damaged/],
    [linkTo({ source: " ".repeat(2 << 20) }), /at most 1 MiB/],
  ] as const) {
    await page.goto(link);
    await expect(page.getByRole("alert")).toHaveText(cause);
    await expect(editor(page)).toHaveText("print 1;");
  }
});

test("an embedded page can be stepped through but not changed, and stores nothing", async ({ page }) => {
  await page.goto(`?embed${linkTo({ source: "print 1;" })}`);
  await write(page, "print 2;");
  await expect(editor(page)).toHaveText("print 1;");
  await button(page, "Step").click();
  await expect(page.locator(".happening").first()).toHaveText("line 1 printed 1");
  await expect(button(page, /Column|Share/)).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
});
