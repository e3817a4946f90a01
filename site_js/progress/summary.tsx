/** The progress page: what has been done, and the ways to move or clear it. */

import { useState } from "preact/hooks";
import { FileButton } from "../page/file-button";
import { saveFile } from "../page/save-file";
import { Headings } from "../views/headings";
import { type Entries, fromFile, LARGEST_FILE, toFile } from "./format";
import { progress } from "./store";

export type Lesson = { slug: string; title: string; questions: string[]; exercises: string[] };

type Props = { lessons: Lesson[]; downloadCode(exercises: string[]): Promise<string> };

export function Summary({ lessons, downloadCode }: Props) {
  const [said, say] = useState("");
  const doing = (job: () => Promise<string>) =>
    job().then(say, (error: Error) => say(`${error.message} Nothing was changed.`));
  const download = () => {
    say("Putting your code together…");
    return downloadCode(lessons.flatMap((lesson) => lesson.exercises));
  };
  const unreadable = progress.all().unreadable.size;
  return (
    <>
      <table class="cart-plain cart-record">
        <Headings names={["Lesson", "Read", "Questions", "Exercises"]} />
        <tbody>
          {lessons.map(({ slug, title, questions, exercises }) => (
            <tr key={slug}>
              <th scope="row">
                <a href={new URL(`lessons/${slug}/`, cartlabRoot).href}>{title}</a>
              </th>
              <td>{progress.get("lesson", slug)?.read ? "✓ yes" : "–"}</td>
              <Count ids={questions} isDone={(id) => progress.get("answer", id)?.right} />
              <Count ids={exercises} isDone={(id) => progress.get("code", id)?.passed} />
            </tr>
          ))}
        </tbody>
      </table>
      <div class="cart-buttons">
        <button type="button" class="cart-button cart-action" onClick={() => doing(download)}>
          Download my CART
        </button>
        <button type="button" class="cart-button" onClick={() => doing(exportAll)}>
          Export progress
        </button>
        <FileButton
          label="Import progress"
          accept=".json"
          onFile={(file) => doing(() => importFile(file))}
        />
        <button type="button" class="cart-button" onClick={() => doing(reset)}>
          Reset progress
        </button>
      </div>
      <div role="status">{said}</div>
      <div role="alert">
        {progress.trouble && <div class="cart-message">{progress.trouble}</div>}
        {unreadable > 0 && (
          <div class="cart-message">
            Some saved work could not be read. It has been kept, and an export includes its text.
          </div>
        )}
      </div>
    </>
  );
}

function Count({ ids, isDone }: { ids: string[]; isDone(id: string): unknown }) {
  const done = ids.filter(isDone).length;
  return <td>{`${done && done === ids.length ? "✓ " : ""}${done} of ${ids.length}`}</td>;
}

async function exportAll(): Promise<string> {
  const { entries, unreadable } = progress.all();
  saveFile("decision-trees-progress.json", toFile(entries, unreadable), "application/json");
  return "Saved decision-trees-progress.json.";
}

/** The file is added to what is here. What was read, answered or passed stays so. */
async function importFile(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Error("That file is too large to be progress.");
  const incoming = fromFile(await file.text());
  const replaced = [];
  for (const [key, entry] of progress.all().entries as Map<string, Partial<AnyEntry>>) {
    const theirs = incoming.get(key) as Partial<AnyEntry> | undefined;
    if (entry.read || entry.right) incoming.delete(key);
    if (!theirs || entry.code === undefined) continue;
    theirs.passed ??= entry.passed;
    if (entry.code !== entry.starter && entry.code !== theirs.code) replaced.push(key.slice(5));
  }
  if (
    replaced.length &&
    !confirm(`Replace your code for ${replaced.join(", ")} with the file’s?`)
  ) {
    return "Nothing was imported.";
  }
  progress.merge(incoming);
  return `Imported ${file.name}.`;
}

type AnyEntry = Entries["lesson"] & Entries["answer"] & Entries["code"];

async function reset(): Promise<string> {
  if (!confirm("Erase your code, your answers and the lessons you have read? There is no undo.")) {
    return "Nothing was erased.";
  }
  progress.clear();
  return "Your progress has been erased.";
}
