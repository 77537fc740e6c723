// Actions on the reader's work: restore a chapter, download a bundle, take one in. None loses any.

import { hasText, original } from "./book.js";
import { make } from "./dom.js";
import { work } from "./host.js";

const LARGEST = 100e6; // as in cards/launch/bundle.py

async function attempt({ news }, doing, failed, action) {
  news.show(doing, { busy: true });
  try {
    news.tell(await action());
  } catch (error) {
    news.tell(`${failed}: ${error.message}.`);
  }
}

export const restore = (chapter) =>
  attempt(chapter, "Restoring the book's chapter…", "Not restored", async () => {
    const { lab, panel, saving } = chapter;
    const { context } = panel;
    const book = await original(lab, context.path);
    if (!book) throw new Error("the book's own copy could not be fetched");
    await saving.now(true); // which takes in another tab's edits
    const name = await saving.keepCopy(context.model.toJSON(), "mine");
    const { kernelspec } = context.model.metadata;
    context.model.fromJSON(structuredClone({ ...book, metadata: { ...book.metadata, kernelspec } }));
    await context.save();
    chapter.beginAgain();
    return `This is the book's own chapter again. Yours is “${name}”, under Your files.`;
  });

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Without `saving`, the open notebook is included as it was last saved.
export const downloadWork = (chapter) =>
  attempt(chapter, "Gathering your work…", "Not downloaded", async () => {
    const { lab, panel, saving } = chapter;
    const name = `patience-${new Date().toISOString().slice(0, 10)}.zip`;
    await saving?.now();
    if (saving?.isDue) download(new Blob([panel.model.toString()]), lab.PathExt.basename(panel.context.path));
    download(await work(lab).pack(), name);
    const apart = saving?.isDue ? " This chapter could not be saved, so it is a download of its own." : "";
    return `Your games, progress, answers, mixes and files are in ${name}. Take in my work reads it, here or in another copy of the book.${apart}`;
  });

export function takeInWork(chapter) {
  const { lab, panel, saving } = chapter;
  const take = async (file) => {
    if (file.size > LARGEST) throw new Error(`a bundle holds at most ${LARGEST / 1e6} MB`);
    await saving.now();
    const words = await work(lab).unpack(file);
    const { content } = await lab.app.serviceManager.contents.get(panel.context.path, { content: true });
    if (!saving.isDue && !hasText(panel.model, content)) chapter.beginAgain(await saving.readAgain());
    return words;
  };
  const onchange = ({ target }) => attempt(chapter, "Taking in your work…", "Not taken in", () => take(target.files[0]));
  make("input", { type: "file", accept: ".zip", onchange }).click();
}
