// Saves a chapter when its text is edited. Changes to its outputs alone do not count as unsaved.
// If another tab has saved the chapter meanwhile, the two tabs' edits are merged.

import { source } from "./book.js";

const PASSING = ["collapsed", "execution", "jp-MarkdownHeadingCollapsed", "jupyter", "scrolled", "trusted"];

// What counts as a cell's text: its source, and its form, which is its type, lasting metadata and pasted pictures.
const cellText = (type, source, metadata, pictures = {}) => ({
  source,
  form: JSON.stringify([type, Object.entries(metadata).filter(([key]) => !PASSING.includes(key)).sort(), Object.keys(pictures).sort()]),
});
const text = (model) => [...model.cells].map((cell) => cellText(cell.type, source(cell), cell.metadata, cell.sharedModel.attachments));
const fileText = ({ cells }) => cells.map((cell) => cellText(cell.cell_type, [cell.source].flat().join(""), cell.metadata, cell.attachments));
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Saving {
  constructor({ context }, lab, news) {
    const { model } = context;
    Object.assign(this, { context, lab, news, contents: lab.app.serviceManager.contents });
    this.saved = this.sent = text(model);
    this.queue = Promise.resolve();
    model.stateChanged.connect((_, { name, newValue }) => name === "dirty" && newValue && queueMicrotask(() => this.check()));
    context.saveState.connect((_, state) => {
      if (state === "started") this.sent = text(model);
      if (state === "completed") this.check((this.saved = this.sent));
    });
    // Where files have no hash, as on the site, Jupyter compares dates, and by default overlooks
    // a save within half a second of ours. A false alarm costs nothing, since it is merged.
    context.lastModifiedCheckMargin = 0;
    // This private method opens Jupyter's Overwrite dialog, where either choice loses one tab's edits.
    context._raiseConflict = (_, options) => this.saveMerged(options);
    this.check();
  }

  get isDue() {
    return !this.context.isDisposed && !isSame(text(this.context.model), this.saved);
  }

  check() {
    if (!this.context.isDisposed) this.context.model.dirty = this.isDue;
  }

  // Saves if the text has changed, or `anyway`. Saves are queued, or Jupyter would take one for a
  // change by another program. Jupyter itself reports a failure.
  now(anyway = false) {
    this.isWanted ||= anyway;
    const save = async () => {
      if (!this.isDue && !this.isWanted) return this.check(); // typing may have been undone
      this.isWanted = false;
      await this.context.save();
    };
    return (this.queue = this.queue.then(save).catch(() => {}));
  }

  async saveMerged(options) {
    const { path, model } = this.context;
    const { content } = await this.contents.get(path, { content: true });
    if (!this.merge(fileText(content))) {
      const name = await this.keepCopy(content, "other tab");
      this.news.tell(`This chapter was also changed elsewhere. That version is “${name}”, under Your files.`);
    }
    this.sent = text(model);
    await this.contents.save(path, { ...options, content: model.toJSON() });
    return this.contents.get(path, { content: false, hash: true });
  }

  // Takes the source of each cell that only the file has changed. Returns whether that is all its changes.
  merge(theirs) {
    const { saved: base, context: { model } } = this;
    const ours = text(model);
    if (isSame(theirs, base) || isSame(theirs, ours)) return true;
    const forms = (cells) => cells.map(({ form }) => form);
    if (![ours, theirs].every((cells) => isSame(forms(cells), forms(base)))) return false;
    const changed = [...theirs.keys()].filter((at) => ![base, ours].some((cells) => isSame(cells[at], theirs[at])));
    const free = changed.filter((at) => isSame(ours[at], base[at]));
    for (const at of free) model.cells.get(at).sharedModel.setSource(theirs[at].source);
    return free.length === changed.length;
  }

  // Saves a notebook beside this one, under a name that is not taken. Resolves to that name.
  async keepCopy(content, label) {
    const { contents, context, lab: { PathExt } } = this;
    const { content: neighbours } = await contents.get(PathExt.dirname(context.path), { content: true });
    const name = (n) => context.path.replace(/\.ipynb$/, ` (${label}${n > 1 ? ` ${n}` : ""}).ipynb`);
    let n = 1;
    while (neighbours.some(({ path }) => path === name(n))) n += 1;
    await contents.save(name(n), { type: "notebook", format: "json", content });
    return PathExt.basename(name(n));
  }

  async readAgain() {
    await this.context.revert();
    this.saved = text(this.context.model);
    this.check();
  }
}
