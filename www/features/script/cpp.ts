import { html } from "lit";
import { copy } from "../../ui/clipboard.js";
import { openDialog } from "../../ui/dialog.js";
import type { App } from "../app.js";

/** Shows the boilerplate that the script's declarations need in Unreal. */
export function openCpp(app: App): void {
  app.changes.make((run) => {
    const code = run.scripting.scriptAsCpp();
    let status = "";
    const take = async (): Promise<void> => {
      status = await copy(code, "The code");
      app.changed();
    };
    openDialog(app, {
      title: "Copy as C++",
      wide: true,
      render: () => html`
        <p>What your inputs and variables need in Unreal, with a marked place for each hook. It has not been compiled against the engine.</p>
        <textarea class="code script-cpp" aria-label="C++" readonly wrap="off" .value=${code}></textarea>
        <div class="row"><button class="plain primary" @click=${take}>Copy</button><span class="aside" role="status">${status}</span></div>`,
    });
  }, "Could not write the C++: ");
}
