// What several specs do to the playground.
import type { Playground } from "./harness.js";

/** Each file is its name, and its text or bytes. */
export const drop = (lab: Playground, ...files: [string, string | number[]][]) =>
  lab.page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of all)
      dataTransfer.items.add(new File([typeof content === "string" ? content : new Uint8Array(content)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);

export const paste = (lab: Playground, text: string) =>
  lab.page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", pasted);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

export const sees = (lab: Playground, text: string | RegExp) =>
  lab.until(() => lab.page.getByText(text).first().isVisible());
export const param = (lab: Playground, name: string) =>
  lab.page.evaluate((wanted) => document.querySelector("sweep-lab")!.getParam(wanted), name);

/** Presses a dialog's main button once its work is done, and waits for the dialog to go. */
export async function confirm(lab: Playground, name: string): Promise<void> {
  const button = lab.page.getByRole("button", { name, exact: true });
  await lab.until(async () => (await button.isVisible()) && button.isEnabled());
  await button.click();
  await lab.until(() => lab.page.getByRole("dialog").isHidden());
}
