/** How a file was read, and the reader's say over that. A first file and a second share these. */

import { Select } from "./select";
import type { FileRead, Reading } from "./types";

type Props = { file: FileRead; onChoice(way: Reading): void };

const FIRST_ROW = ["names the columns", "is data"];

export function FileControls({ file, onChoice }: Props) {
  return (
    <>
      {file.sheets.length > 1 && (
        <Select
          label="Sheet"
          value={file.sheet}
          options={file.sheets}
          onPick={(sheet) => onChoice({ sheet })}
        />
      )}
      {file.encoding && (
        <Select
          label="Encoding"
          value={file.encoding}
          options={file.encodings.map(([name, usedFor]) => [name, `${name} (${usedFor})`])}
          onPick={(encoding) => onChoice({ encoding })}
        />
      )}
      <Select
        label="The first row"
        value={FIRST_ROW[Number(!file.header)] ?? ""}
        options={FIRST_ROW}
        onPick={(words) => onChoice({ header: words === FIRST_ROW[0] })}
      />
    </>
  );
}

export function Notes({ file, onChoice }: Props) {
  if (!file.notes.length) return null;
  return (
    <ul class="cart-notes" aria-label="Changed or left out">
      {file.notes.map(([sentence, choices]) => (
        <li key={sentence}>
          {sentence}{" "}
          {choices.map(([words, way]) => (
            <button key={words} type="button" class="cart-button" onClick={() => onChoice(way)}>
              {capitalised(words)}
            </button>
          ))}
        </li>
      ))}
    </ul>
  );
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
