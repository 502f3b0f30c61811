// Uses the playground's menus and dialogs as an author does.

export async function openPlayground(tab) {
  await tab.page.click("#toggle-playground");
  await tab.page.waitForSelector(".cm-line:visible");
}

export async function openMenuOf(tab, selector) {
  const menu = tab.page.locator(`details:has(${selector})`);
  if (!(await menu.evaluate(({ open }) => open))) await menu.locator("summary").click();
}

export async function choose(tab, button) {
  await openMenuOf(tab, button);
  await tab.page.click(button);
}

/** Fills in the open dialog. If the name is refused, this cancels the dialog and returns its error. */
export async function answer(tab, name, start) {
  await tab.page.fill("#ask-name", name);
  if (start) await tab.page.selectOption("#ask-start", start);
  await tab.page.click("#ask-ok");
  await tab.page.waitForFunction(() => document.querySelector("#ask:not([open]), #ask-error:not(:empty)"));
  const error = await tab.page.textContent("#ask-error");
  if (error) await tab.page.click("#ask-cancel");
  return error;
}

/** Chooses a menu's button and answers its dialog. Throws the dialog's error, if it shows one. */
export async function complete(tab, button, name, start) {
  await choose(tab, button);
  const error = await answer(tab, name, start);
  if (error) throw new Error(error);
}

/** Playwright's `fill` causes no change event in Firefox, so this presses the keys. */
async function typeInto(tab, field, value) {
  for (const key of ["Control+a", "Backspace"]) await tab.page.press(field, key);
  await tab.page.keyboard.type(value);
  await tab.page.keyboard.press("Enter");
}

export async function setUp(tab, field, value) {
  await openMenuOf(tab, field);
  if (field === "#setup-kick") await tab.page.selectOption(field, value);
  else await typeInto(tab, field, value);
  await tab.page.click("#setup-menu summary");
}

/** Clicks Check or Run scenarios, and returns the command's output. */
export async function runTool(tab, button) {
  await tab.page.click(button);
  await tab.until("the command ends", async () => (await tab.page.textContent(button)) !== "Stop");
  await tab.frames(2);
  return tab.page.textContent("#output");
}

export async function downloadDraft(tab) {
  await openMenuOf(tab, "#download-draft");
  return tab.downloaded("#download-draft");
}

export const listed = (tab, list) => tab.page.locator(`${list} option`).allTextContents();

export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
