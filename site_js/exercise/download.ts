/** The reader's passed exercises, as one file. */

import { saveFile } from "../page/save-file";
import { progress } from "../progress/store";
import { sandbox } from "./sandbox";

/** Resolves to what to tell the reader. */
export async function downloadCode(ids: string[]): Promise<string> {
  const passed = ids.flatMap((id) => {
    const code = progress.get("code", id)?.passed;
    return code ? [[id, code]] : [];
  });
  const { source, n_own, replaced, needs } = await sandbox.assemble(Object.fromEntries(passed));
  saveFile("my_cart.py", source, "text/x-python");
  const said = `Saved my_cart.py, after running it here. You wrote ${n_own} of its ${ids.length} exercises. ${needs}`;
  const swapped = ` Your ${replaced.join(", ")} failed in the file, so the model solution stands in. Your code is still in its exercise: check it again there.`;
  return replaced.length ? said + swapped : said;
}
