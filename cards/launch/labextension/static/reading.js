// The reading view: a chapter fills the window, and nothing done in it alters the notebook.
// reading.css hides the editors and all of Jupyter, and watch.js blocks Jupyter's shortcuts.

import { noted } from "./dom.js";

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

    // Hide these events from Jupyter only. The browser still selects a word, and copies it.
    const keep = (event) => this.isOn && !event.target.closest(".cards-panel, .cm-editor") && event.stopPropagation();
    for (const kind of ["dblclick", "mousedown"]) panel.node.addEventListener(kind, keep, true);
    panel.node.addEventListener("contextmenu", (event) => this.isOn && event.stopPropagation());
    panel.node.addEventListener("dblclick", (event) => this.isOn && event.stopPropagation());
    // An arrow key can lead out of an editor and into the prose.
    panel.content.activeCellChanged.connect(() => queueMicrotask(() => this.render()));
    panel.content.stateChanged.connect(() => queueMicrotask(() => this.render()));
    this.show(!noted("shows code"));
  }

  show(isOn) {
    this.isOn = isOn;
    this.panel.toggleClass("patience-reading", isOn);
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
