// Small helpers for the page.

export function make(tag, traits = {}, ...children) {
  const node = Object.assign(document.createElement(tag), traits);
  node.append(...children);
  return node;
}

export const button = (textContent, onclick, className = "") => make("button", { textContent, onclick, className });

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Storage errors are ignored: a browser may refuse storage, and nothing here is essential.
export function noted(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`patience-notebooks ${key}`, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(`patience-notebooks ${key}`));
  } catch {
    return null;
  }
}

// The key of a note about one chapter. Several books may share an origin, and so its storage.
export const chapterKey = (subject, path) => `${subject} in ${location.pathname.replace(/\/(lab|doc|notebooks)\b.*/, "")}/${path}`;

// Calls `visit` once for each cell that a notebook has or gains, when it has been drawn.
export function eachCell({ content }, visit) {
  const seen = new WeakSet();
  const look = () => {
    for (const cell of content.widgets) {
      if (!seen.has(cell) && seen.add(cell)) cell.ready.then(() => cell.isDisposed || visit(cell));
    }
  };
  content.model.cells.changed.connect(look, content);
  look();
}
