// Tells the book's chapters from other notebooks, which are neither run nor changed.

import { addBar } from "./bar.js";
import { source } from "./book.js";
import { Chapter } from "./chapter.js";
import { addEditors } from "./editors.js";
import { KERNEL } from "./host.js";
import { keepPlace } from "./place.js";
import { ReadingView, isCovered } from "./reading.js";
import { MARK, showStills } from "./stills.js";

const NAMED = /(^|\/)(1-start-here|2-cisco|3-crescent|4-criss-cross|5-state-machines|6-how-often|7-cousins|8-your-own-game|9-write-a-search|10-write-down-a-game)\.ipynb$/;
const chapters = new WeakMap(); // by their sessions

export function watchNotebooks(lab) {
  const { app, CodeCell } = lab;
  app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void watch(panel, lab) });

  // Jupyter has no hook to block a shortcut or a run, so these two functions are wrapped.
  const hear = app.commands.processKeydownEvent.bind(app.commands);
  app.commands.processKeydownEvent = (event) => isCovered() || hear(event);
  lab.execute = CodeCell.execute;
  CodeCell.execute = (cell, session, ...rest) => {
    const run = () => lab.execute(cell, session, ...rest);
    return chapters.get(session)?.ask(cell, run) ?? run();
  };
}

async function watch(panel, lab) {
  const { context } = panel;
  const view = new ReadingView(panel);
  if (NAMED.test(context.path)) view.begin(); // or the editor would show while the file loads
  const hurry = () => {
    context.model.cells.changed.disconnect(hurry);
    if (context.model.getMetadata(MARK)) startKernel(context);
  };
  if (!context.isReady) context.model.cells.changed.connect(hurry);
  await context.ready;
  // The first release's chapters had no mark. A notebook that only looks like one gets a button.
  const imports = [...context.model.cells].some((cell) => /^import cards$/m.test(source(cell)));
  if (!context.model.getMetadata(MARK) && !(imports && NAMED.test(context.path))) {
    view.show(false);
    return showStills(panel);
  }
  const chapter = new Chapter(panel, lab);
  chapters.set(panel.sessionContext, chapter);
  view.begin();
  addBar(chapter, view);
  addEditors(chapter, view);
  keepPlace(chapter);
}

// Start the kernel now. JupyterLab would wait until it had drawn the page, and a kernel is slow.
// The files ask for "python3" so as to run anywhere, but that may be a Python without `cards`.
// A server lists our kernel only if its own Python has `cards`: pyproject.toml says how.
function startKernel({ model, sessionContext: session }) {
  const { name, display_name } = session.specsManager.specs?.kernelspecs[KERNEL] ?? {};
  const isUsual = ["", "python3", "python"].includes(model.defaultKernelName); // the last is the site's
  if (name && isUsual) model.setMetadata("kernelspec", { name, display_name, language: "python" });
  const wanted = model.defaultKernelName || session.kernelPreference.name;
  session.kernelPreference = { ...session.kernelPreference, name: wanted, language: model.defaultKernelLanguage };
  session.initialize().catch(() => {}); // the session shows its own errors
}
