import { expect, type Page } from "@playwright/test";
import { answers, button, editor, linkTo, test, write } from "./page";

const meows = ["Tom says meow", "Tom says meow", "Tom says meow"];
const differing = (page: Page) => page.getByRole("row", { name: /^Differs/ }).getByRole("cell");

test("it opens on three answers, marked and explained", async ({ page }) => {
  await page.goto(".");
  await expect(answers(page)).toHaveText([...meows, "Rex says woof", "Tom says woof", "Tom says meow"]);
  await expect(page.getByRole("rowheader", { name: "Differs" })).toHaveText("≠");
  await expect(page.locator(".remedy").first()).toHaveText(
    "The rule 'this' decides: with this=callsite, classes gives the same answer as prototypes.",
  );
  await button(page, "Make that change").first().click();
  await expect(differing(page)).toHaveText(["Tom says woof", "Tom says woof", "Tom says meow"]);
});

test("a missing semicolon is marked where it belongs, with a note", async ({ page }) => {
  await page.goto(".");
  await write(page, "var a = 1\nprint a;");
  await expect(answers(page)).toHaveText([/note: Add ';' at the end of line 1\./]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("1");
});

test("a word that is not reserved is coloured only where it is a keyword", async ({ page }) => {
  await page.goto(".");
  await write(
    page,
    "class A { static get(k) {} /* set x */ right *(k) {} }\nfor (var in in []) right + (1);",
  );
  await expect(page.locator(".cm-content .lox-keyword")).toHaveText([
    "class",
    "static",
    "right",
    "for",
    "var",
    "in",
  ]);
});

test("results follow the typing, and errors are marked in place", async ({ page }) => {
  await page.goto(".");
  await write(page, 'print "é🙂"; print 6 *');
  await page.keyboard.type(" 7 oops");
  await expect(answers(page)).toHaveText([/Error at 'oops': Expect ';' after value\./]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("oops");
  for (let typed = 0; typed < " oops".length; typed++) await page.keyboard.press("Backspace");
  await page.keyboard.type(";");
  await expect(answers(page)).toHaveText(["é🙂", "é🙂", "é🙂", "42", "42", "42"]);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a rule, a preset and the columns can be changed, by keyboard too", async ({ page }) => {
  await page.goto(".");
  await button(page, "Column A: classes").press("Enter");
  await page.getByRole("radio", { name: /this=bound a method that keeps its receiver/ }).press("ArrowDown");
  await expect(page.getByRole("radio", { name: /this=callsite/ })).toBeChecked();
  await page.getByRole("radio", { name: /^scope=late/ }).click();
  await expect(page.getByRole("radio", { name: /capture=copy can't apply with scope=late/ })).toBeDisabled();
  await page.keyboard.press("Escape");
  await expect(button(page, "Column A: classes,this=callsite,scope=late")).toBeFocused();
  await expect(differing(page)).toHaveText(["Tom says woof", "Tom says woof", "Tom says meow"]);

  await button(page, "Add a column").click();
  await button(page, "lox").click();
  await button(page, "Close").click();
  await button(page, "Column B: prototypes").click();
  await button(page, "Remove column").click();
  await expect(differing(page)).toHaveText(["Tom says woof", "Tom says meow", "Rex says woof"]);
});

test("the stepper jumps to the parting, goes both ways, and draws the look-up", async ({ page }) => {
  await page.goto(".");
  await button(page, "Step").click();
  await button(page, "Where they part").click();
  const happenings = page.locator(".happening");
  const parting = [/line 16 read Dog#1.speakgave <fn speak of Dog#1>/, /gave <fn speak>/, /gave/];
  await expect(happenings).toHaveText(parting);
  await expect(page.locator(".current-line")).toHaveText("tom.speak = rex.speak;");
  const classes = page.getByRole("region", { name: "classes" });
  await expect(classes.locator(".look-up-path .tag")).toHaveText(["1 ✗", "2 ✓"]);
  await expect(classes.locator(".look-up-path .hop")).toHaveCount(1);

  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".frames .this")).toHaveText(["this = Dog#1", "this = Cat#2", "this = Cat#2"]);
  await expect(page.locator(".look-up-path .winner")).toHaveCount(1);

  await button(page, "Last step").click();
  await expect(classes.locator(".prints samp")).toHaveText(["Tom says meow", "Rex says woof"]);
  for (let back = 0; back < 5; back++) await button(page, "Step back").click();
  await expect(happenings).toHaveText(parting);
  await expect(classes.locator(".prints samp")).toHaveText(["Tom says meow"]);
});

test("an endless loop meets the limit, and without one it can be stopped", async ({ page }) => {
  await page.goto(linkTo({ source: "while (true) {}", variants: ["classes"] }));
  await expect(answers(page)).toHaveText([/^stopped Out of steps: the limit is \d+\.$/]);
  await button(page, "Run with no step limit").click();
  await expect(button(page, "Stop")).toBeVisible();
  await button(page, "Column A: classes").click();
  await expect(page.getByRole("radio", { name: /this=bound/ })).toBeChecked();
  await button(page, "Close").click();
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();

  await button(page, "Run again").click();
  await expect(button(page, "Stop")).toBeVisible();
  await write(page, 'print "alive";');
  await expect(answers(page)).toHaveText(["alive"]);
});

test("endless output, allocation and stepping are cut off", async ({ page }) => {
  await page.goto(linkTo({ source: 'while (true) print "again";', variants: ["classes"] }));
  await expect(answers(page).last()).toHaveText("stopped Output limit of 256 KiB reached.");
  await expect(page.getByText(/more rows/)).toBeVisible();
  await write(page, "var all = []; while (true) all = [all, 1, 2, 3, 4, 5, 6, 7, 8];");
  await expect(answers(page)).toHaveText(["stopped Out of memory: the limit is 128 MiB."]);
  await button(page, "Step").click();
  await button(page, "Last step").click();
  await expect(page.locator(".happening")).toHaveText(/The stepper follows a run no further/);
});

test("a program's text stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)> & </td>";
  const source = `var o = object { a: "${markup}" }; setField(o, "<b>", 1); print o.a; error(o.a);`;
  await page.goto(linkTo({ source, variants: ["classes", "<i>x"] }));
  await expect(answers(page).first()).toHaveText(markup);
  await expect(page.getByText("Unknown model or preset '<i>x'.")).toBeVisible();
  await button(page, "Step").click();
  await button(page, "Last step").click();
  await expect(page.locator(".picture text", { hasText: "<b>" })).toBeVisible();
  await expect(page.locator("main :is(img[src=x], i)")).toHaveCount(0);
});

test("every column reads the same input", async ({ page }) => {
  await page.goto(linkTo({ source: "print readLine(); print readLine();", variants: ["lox", "lua"] }));
  await button(page, "Input").click();
  await write(page, "one\ntwo", "Input");
  await expect(answers(page)).toHaveText(["one", "one", "two", "two"]);
});

test("it finds a program that tells two columns apart", async ({ page }) => {
  await page.goto(linkTo({ source: "", variants: ["classes", "lox", "capture=copy"] }));
  await button(page, "Tell apart").click();
  await expect(page.getByText("Both columns are classes")).toBeVisible();
  await page.getByLabel("Second column").selectOption("C: capture=copy");
  await button(page, "Open this program").click();
  await expect(page.locator(".remedy")).toHaveText(/The rule 'capture' decides/);
});

test("a model written in Lox is a column, and its errors are marked", async ({ page }) => {
  await page.goto(".");
  await button(page, "Model").click();
  await write(page, 'base("classes");\nfun bind(ask, slot) { return false }', "Model");
  await button(page, "Add it as a column").click();
  await expect(page.locator(".heading .problem")).toHaveText(/mine.lox:2: Error at '}'/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("fun bind(ask, slot) { return false }");
  await write(page, 'base("classes");\nfun bind(ask, slot) { return false; }', "Model");
  await expect(differing(page).last()).toHaveText("Tom says woof");
});

test("every example runs, and none gives its results away", async ({ page }) => {
  await page.goto(".");
  const cards = page.locator(".cards:not(:first-of-type) button");
  await button(page, "Programs and examples").click();
  const count = await cards.count();
  expect(count).toBeGreaterThan(25);
  for (let index = 0; index < count; index++) {
    // Without the wait for a still layout, which would take most of the time.
    await cards.nth(index).dispatchEvent("click");
    await expect(answers(page).first()).toBeVisible();
    expect(await page.locator(".heading .problem").count()).toBe(0);
    expect(await editor(page).innerText()).not.toMatch(/\/\/ (expect|variants)/);
    await button(page, "Programs and examples").dispatchEvent("click");
  }
});

test("it fits a phone, and follows the system's dark theme", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  for (const [address, content] of [
    [".", ".blame"],
    [linkTo({ source: "class A {} print A();", step: 1 }), ".picture svg"],
    ["#exercises/counter", ".lesson"],
  ] as const) {
    await page.goto(address);
    await expect(page.locator(content).first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await button(page, "Dark theme").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
});

test("a program that overflows the browser's own stack is refused, and the next one runs", async ({
  page,
}) => {
  const nest = `${"(nil or true and 1 == 1 < 2 + 3 * ".repeat(1000)}1${")".repeat(1000)}`;
  await page.goto(linkTo({ source: `print ${nest};`, variants: ["classes"] }));
  // A browser with a larger stack gets as far as the program's own error.
  await expect(
    page.getByText(/nests too deeply for this browser's stack|Operands must be numbers/),
  ).toBeVisible();
  await write(page, "print 1;");
  await expect(answers(page)).toHaveText(["1"]);
});

test("a column whose preset stands for a language shows the program in it", async ({ page }) => {
  await page.goto(linkTo({ source: 'print "<b>";', variants: ["classes", "javascript", "java"] }));
  await page.getByText("In JavaScript", { exact: true }).click();
  const code = page.locator(".translations .listing");
  await expect(code).toHaveCount(2);
  await expect(code.first()).toContainText('console.log("<b>");');
  await expect(code.last()).toBeVisible();
  await write(page, "print #word;");
  await expect(page.locator(".translations .note").first()).toContainText("[line 1]");
});
