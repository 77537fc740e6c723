// The reader may edit any cell whose code is shown. It gets buttons to run it and to restore it.

import { original, source } from "./book.js";
import { isOnRequest } from "./chapter.js";
import { button, eachCell, make } from "./dom.js";

export function addEditors(chapter, view) {
  const { panel, lab } = chapter;
  eachCell(panel, async (cell) => {
    const isFolded = cell.inputHidden;
    if (cell.model.type !== "code" || (isFolded && !isOnRequest(cell))) return;
    const run = () => chapter.ask(cell);
    const tools = make("div", { className: "patience-tools" }, button(isOnRequest(cell) ? "Measure again" : "Run", run, "patience-run"));
    if (isOnRequest(cell)) tools.append(make("small", {}, "It takes a while, so its figures were stored."));
    cell.node.querySelector(".jp-Cell-inputWrapper").after(tools);
    if (isFolded) return;

    cell.addClass("patience-editor");
    cell.editorWidget.node.addEventListener("focusout", () => view.isOn && chapter.saving.now());
    cell.editorWidget.node.addEventListener("keydown", (event) => view.isOn && onKey(event, cell, tools, run, chapter.saving), true);
    const book = await original(lab, panel.context.path);
    const text = !cell.isDisposed && book?.cells.find(({ id }) => id === cell.model.id)?.source;
    if (text) tools.firstChild.after(wayBack(cell, [text].flat().join(""), chapter));
  });
}

// Jupyter's own keys are off, since some of them split, add or merge cells.
function onKey(event, { editor }, tools, run, saving) {
  const isChord = event.ctrlKey || event.metaKey;
  const key = event.key.toLowerCase();
  if (key === "enter" && (event.shiftKey || isChord)) run();
  else if (key === "escape") tools.firstChild.focus();
  else if (isChord && key === "z") event.shiftKey ? editor.redo() : editor.undo();
  else if (isChord && key === "y") editor.redo();
  else if (isChord && key === "s") saving.now();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

// A second press brings the reader's text back, so that an accidental press loses nothing.
function wayBack(cell, book, chapter) {
  let mine = null;
  const back = button("", () => {
    const now = source(cell.model);
    cell.model.sharedModel.setSource(now === book ? mine : book);
    if (now !== book) mine = now;
    label();
    chapter.saving.now();
    const isKnown = now !== book || chapter.codeRun.has(mine); // "my text" may have come in a bundle
    if (isKnown && !isOnRequest(cell) && chapter.hasRun(cell)) chapter.ask(cell);
  });
  const label = () => {
    const isBook = source(cell.model) === book;
    back.textContent = isBook ? "Back to my text" : "Back to the book's text";
    back.hidden = isBook && mine === null;
  };
  cell.model.contentChanged.connect(label, cell);
  label();
  return back;
}
