/** CodeMirror, set up for Python. This module is fetched only when an editor nears the screen. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export type Editor = { show(code: string): void; destroy(): void };
type Options = { code: string; label: string; onType(code: string): void; onRun(): void };

const hue = (name: string) => `var(--md-code-hl-${name}-color)`;
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: hue("keyword") },
  { tag: tags.string, color: hue("string") },
  { tag: tags.number, color: hue("number") },
  { tag: tags.comment, color: hue("comment") },
  { tag: tags.function(tags.definition(tags.variableName)), color: hue("function") },
]);

export function openEditor(parent: Element, { code, label, onType, onRun }: Options): Editor {
  let isShowing = false;
  const run = () => {
    onRun();
    return true;
  };
  const view: EditorView = new EditorView({
    parent,
    doc: code,
    extensions: [
      lineNumbers(),
      history(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(COLOURS),
      keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged || isShowing) return;
        view.setTabFocusMode(false);
        onType(state.doc.toString());
      }),
      // Tab indents only once the reader has clicked or typed here, so tabbing through the page
      // passes by. After that, Escape and then Tab leaves.
      EditorView.domEventObservers({
        click: () => view.setTabFocusMode(false),
        blur: () => view.setTabFocusMode(true),
      }),
    ],
  });
  view.setTabFocusMode(true);
  return {
    show(insert) {
      isShowing = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      isShowing = false;
    },
    destroy: () => view.destroy(),
  };
}
