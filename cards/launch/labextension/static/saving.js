// Saves a chapter when its text is edited. Changes to its outputs alone do not count as unsaved.

import { source } from "./book.js";

const PASSING = ["collapsed", "execution", "jp-MarkdownHeadingCollapsed", "jupyter", "scrolled", "trusted"];

const text = (model) =>
  JSON.stringify(
    [...model.cells].map((cell) => [cell.type, source(cell), Object.entries(cell.metadata).filter(([key]) => !PASSING.includes(key))]),
  );

export class Saving {
  constructor(context) {
    const { model } = context;
    this.context = context;
    this.saved = text(model);
    this.queue = Promise.resolve();
    let saving = this.saved;
    model.stateChanged.connect((_, { name, newValue }) => name === "dirty" && newValue && queueMicrotask(() => this.check()));
    context.saveState.connect((_, state) => {
      if (state === "started") saving = text(model);
      if (state === "completed") this.saved = saving;
    });
    this.check();
  }

  get isDue() {
    return !this.context.isDisposed && text(this.context.model) !== this.saved;
  }

  check() {
    if (!this.context.isDisposed && !this.isDue) this.context.model.dirty = false;
  }

  // Saves if the text has changed, or `anyway`. Saves are queued, or Jupyter would take one for a
  // change by another program. Jupyter itself reports a failure.
  now(anyway = false) {
    this.isWanted ||= anyway;
    const save = async () => {
      if (!this.isDue && !this.isWanted) return;
      this.isWanted = false;
      await this.context.save();
    };
    return (this.queue = this.queue.then(save).catch(() => {}));
  }

  async readAgain() {
    await this.context.revert();
    this.saved = text(this.context.model);
    this.check();
  }
}
