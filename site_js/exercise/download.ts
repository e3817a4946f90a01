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
  saveFile("my_cart.py", await sandbox.assemble(Object.fromEntries(passed)), "text/x-python");
  return `Saved my_cart.py. You wrote ${passed.length} of its ${ids.length} exercises.`;
}
