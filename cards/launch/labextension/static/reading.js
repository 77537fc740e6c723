// The reading view: a chapter fills the window, and only typing in an editor alters the notebook.
// reading.css hides all of Jupyter, watch.js blocks its shortcuts, and `guard` filters other input.

import { noted } from "./dom.js";

const EDITS = ["beforeinput", "cut", "paste", "drop"];
const PRESSES = ["mousedown", "dblclick"]; // with these Jupyter selects, drags and opens cells

const views = new Set();

export const isCovered = () => document.body.classList.contains("patience-covered");

function cover() {
  const showing = [...views].filter((view) => view.isOn && view.panel.isVisible);
  document.body.classList.toggle("patience-covered", showing.length > 0);
  // Lumino sets CSS `contain` on each of its boxes, which would confine the page to them.
  for (const { panel } of showing) {
    for (let node = panel.node; (node = node.parentElement); ) node.classList.add("patience-frame");
  }
}

// The guard is on events, and not on a cell's model, because by the time that the model hears of a
// browser's own undo, the editor has already taken the focus and looks just as it does for typing.
function guard(event) {
  if (isAllowed(event)) return;
  event.stopPropagation();
  if (EDITS.includes(event.type)) event.preventDefault(); // a press may still select a word
}

function isAllowed({ target, type, inputType }) {
  const editor = target.closest(".cm-editor");
  if (!editor) return !!target.closest(".jp-OutputArea-output");
  const isDragged = type === "drop" || inputType === "deleteByDrag";
  return PRESSES.includes(type) || (editor.contains(document.activeElement) && !isDragged);
}

export class ReadingView {
  isOn = false;

  constructor(panel) {
    this.panel = panel;
  }

  begin() {
    const { panel } = this;
    if (views.has(this)) return;
    views.add(this);
    const shown = new ResizeObserver(cover);
    shown.observe(panel.node);
    panel.disposed.connect(() => cover(views.delete(this), shown.disconnect()));

    for (const kind of [...EDITS, ...PRESSES]) panel.node.addEventListener(kind, (event) => this.isOn && guard(event), true);
    // An arrow key can lead out of an editor and into the prose.
    panel.content.activeCellChanged.connect(() => queueMicrotask(() => this.render()));
    panel.content.stateChanged.connect(() => queueMicrotask(() => this.render()));
    this.show(!noted("shows code"));
  }

  show(isOn) {
    this.isOn = isOn;
    this.panel.toggleClass("patience-reading", isOn);
    this.panel.node.toggleAttribute("data-jp-suppress-context-menu", isOn);
    this.render();
    cover();
    this.panel.update(); // lay it out at its new size
  }

  // The reader's choice of view, which is stored, and applies to every chapter.
  choose(isOn) {
    noted("shows code", !isOn);
    for (const view of views) if (view.panel.hasClass("patience-chapter")) view.show(isOn);
  }

  render() {
    if (!this.isOn || this.panel.isDisposed) return;
    for (const cell of this.panel.content.widgets) {
      if (cell.model.type === "markdown") Object.assign(cell, { rendered: true }, cell.headingCollapsed && { headingCollapsed: false });
    }
  }
}
