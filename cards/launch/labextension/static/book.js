// Fetches the book's original chapters, and compares a reader's copy with them.

import { chapterKey, noted } from "./dom.js";
import { fetchBook } from "./host.js";
import { MARK } from "./stills.js";

const fetched = new Map();

// Join the lines of each output, as a server does. Otherwise Jupyter puts commas between them.
function get(lab, path) {
  const ask = async () => {
    const response = await fetchBook(lab, path).catch(() => null);
    if (response?.ok) return JSON.parse(await response.text(), (key, value) => (key === "text" && Array.isArray(value) ? value.join("") : value));
    fetched.delete(path);
    return null;
  };
  if (!fetched.has(path)) fetched.set(path, ask());
  return fetched.get(path);
}

export const source = (model) => model.sharedModel.getSource();

// Each chapter's title, by the name of its file.
export const contents = async (lab) => (await get(lab, "contents.json")) ?? {};

// The name of the chapter that a file is, or is a copy of.
export async function nameInBook(lab, path) {
  const name = lab.PathExt.basename(path);
  const unmarked = name.replace(/( \([^()]*\)|-Copy\d+)+(?=\.ipynb$)/, "");
  const titles = await contents(lab);
  return [name, unmarked].find((own) => Object.hasOwn(titles, own));
}

export async function original(lab, path) {
  const name = (await nameInBook(lab, path)) ?? lab.PathExt.basename(path); // not all are in the contents
  return get(lab, `files/${encodeURIComponent(name)}`);
}

// Only the text is compared. Running a chapter changes its outputs, and may add an empty cell.
const text = (cells) => JSON.stringify(cells.filter(([, words]) => words));
const modelText = (model) => text([...model.cells].map((cell) => [cell.type, source(cell)]));
export const notebookText = (notebook) => notebook && text(notebook.cells.map((cell) => [cell.cell_type, [cell.source].flat().join("")]));

export const hasText = (model, notebook) => modelText(model) === notebookText(notebook);

// An edition is the fingerprint of a teacher's lesson as it was published. Chapters have none.
export async function isOutdated(lab, { path, model }) {
  const edition = (await original(lab, path))?.metadata[MARK]?.edition;
  return !!edition && edition !== model.getMetadata(MARK)?.edition;
}

// Resolves to a test of whether a cell may run unasked: its code is the book's own, or the reader
// has run just that code here before. Any other code may be half typed, or a stranger's.
export async function knownCode(lab, context) {
  const book = await original(lab, context.path);
  if (!book || (await isOutdated(lab, context))) return () => false;
  const own = book.cells.filter((cell) => cell.cell_type === "code").map((cell) => [cell.source].flat().join(""));
  const known = new Set([...own, ...Object.values(noted(runKey(context)) ?? {})]);
  return (cell) => known.has(source(cell.model));
}

export const noteRun = (context, id, code) => noted(runKey(context), { ...noted(runKey(context)), [id]: code });

const runKey = ({ path }) => chapterKey("code run", path);

// The model is read first, since the chapter may be closed before the original arrives.
export const isUnedited = async (lab, { path, model }) => modelText(model) === notebookText(await original(lab, path));
