// The slim bar above a chapter: the contents, previous and next, and the actions in work.js.

import { contents, isUnedited, nameInBook, source } from "./book.js";
import { button, make } from "./dom.js";
import { home, openChapter, showFiles, work } from "./host.js";
import { downloadWork, restore, takeInWork } from "./work.js";

export async function addBar(chapter, view) {
  const { panel, lab } = chapter;
  const { context } = panel;
  const menu = make("div", { className: "patience-menu" });
  const summary = make("summary", {}, "Contents");
  const fold = make("details", { ontoggle: () => fold.open && fill() }, summary, menu);
  const [title, turns] = [make("span", { className: "patience-title" }), make("span", { className: "patience-turns" })];
  const showCode = () => view.choose(false);
  const bar = make("nav", { className: "patience-bar", ariaLabel: "The book" }, fold, title, turns, button("Show the code", showCode, "patience-wide"));
  if (home(lab)) bar.prepend(make("a", { href: home(lab), ariaLabel: "Front page", title: "Front page" }, "♠"));
  panel.addClass("patience-chapter");
  panel.node.prepend(bar);
  const read = new lab.ToolbarButton({ label: "Reading view", onClick: () => view.choose(true) });
  if (!panel.toolbar.insertAfter("spacer", "patience-read", read)) panel.toolbar.addItem("patience-read", read);

  panel.node.addEventListener("pointerdown", ({ target }) => fold.contains(target) || (fold.open = false), true);
  menu.addEventListener("click", ({ target }) => target.matches("button") && (fold.open = false));
  fold.addEventListener("keydown", ({ key }) => key === "Escape" && summary.focus((fold.open = false)));

  const [titles, own] = await Promise.all([contents(lab), nameInBook(lab, context.path)]);
  if (panel.isDisposed) return;
  const names = Object.keys(titles);
  const leave = (go) => () => chapter.saving.now().then(go);
  const open = (name) => leave(() => openChapter(lab, lab.PathExt.join(lab.PathExt.dirname(context.path), name)));
  const isCopy = own !== lab.PathExt.basename(context.path);
  const heading = source(context.model.cells.get(0)).match(/^# (.*)/)?.[1];
  title.textContent = isCopy ? (!own && heading) || lab.PathExt.basename(context.path, ".ipynb") : titles[own];
  for (const [words, ariaLabel, by] of [["‹ Previous", "Previous chapter", -1], ["Next chapter ›", "Next chapter", 1]]) {
    const name = own && names[names.indexOf(own) + by];
    turns.append(Object.assign(button(words, open(name)), { disabled: !name, title: titles[name] ?? "", ariaLabel }));
  }

  async function fill() {
    const sections = panel.content.widgets.flatMap((cell) =>
      [...cell.node.querySelectorAll(".jp-RenderedMarkdown h2")].map((heading) =>
        button(heading.textContent.replace("¶", ""), () => scrollTo(panel.content, cell, heading), "patience-section"),
      ),
    );
    const here = Object.assign(button(title.textContent, () => (panel.content.outerNode.scrollTop = 0)), { ariaCurrent: "page" });
    const chapters = names.flatMap((name) => (name === own && !isCopy ? [here, ...sections] : button(titles[name], open(name))));
    const actions = [button("Show the code", showCode), button("Your files", leave(() => showFiles(lab)))];
    if (!isCopy && !(await isUnedited(lab, context))) actions.push(button("Restore the book's chapter", () => restore(chapter)));
    if (work(lab)) actions.push(button("Download my work", () => downloadWork(chapter)), button("Take in my work…", () => takeInWork(chapter)));
    menu.replaceChildren(make("div", {}, ...(isCopy ? [here, ...sections] : []), ...chapters), make("div", {}, ...actions));
  }
}

// A windowed notebook keeps distant cells out of the page, so Jupyter has to bring this one in first.
// Cells that are out of view have only a guessed height, so scrolling takes more than one step.
async function scrollTo(notebook, cell, heading) {
  const page = notebook.outerNode;
  await notebook.scrollToCell(cell, "start");
  for (let step = 0; step < 9; step++) {
    page.scrollTop += heading.getBoundingClientRect().top - page.getBoundingClientRect().top - 12;
    await new Promise(requestAnimationFrame);
  }
}
