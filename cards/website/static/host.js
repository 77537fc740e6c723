// The browser edition's side of the page. It replaces cards/launch/labextension/static/host.js.

import { notebookText, original } from "./book.js";
import { make, pause } from "./dom.js";
import edition from "./edition.js";
import { Files, distrustOthers } from "./files.js";
import { Python } from "./python.js";
import { downloadWork } from "./work.js";

export const KERNEL = "python";
const PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel";
const DRAWING_MS = 3000;
const here = (name) => new URL(name, import.meta.url).href;

let python; // each tab has one, which ends with its page

export const home = ({ PageConfig }) => new URL(PageConfig.getBaseUrl(), location).href;

export function setUp(lab) {
  const page = {
    address: home(lab),
    storage: `patience-notebooks ${home(lab)}`,
    line: `patience ${Math.random()}`,
    notebook: new URLSearchParams(location.search).get("path") ?? "",
    sent: location.hash.slice(1),
  };
  // JupyterLite fetches whatever is not named here. IPython does without Jedi, which is large.
  const packages = [...Object.keys(edition.lock.packages), "jedi"];
  const kernel = { pyodideUrl: here("runtime.js"), disablePyPIFallback: true, loadPyodideOptions: { packages, page } };
  lab.PageConfig.setOption("litePluginSettings", JSON.stringify({ [PLUGIN]: kernel }));
  document.head.append(make("link", { rel: "stylesheet", href: here("host.css") }));
  addEventListener("hashchange", () => /^#g\d\./.test(location.hash) && location.reload());

  return () => {
    const { app } = lab;
    const { contents } = app.serviceManager;
    const files = new Files(contents, page.storage, (error) => python?.unkept(error));
    const sign = distrustOthers(contents, page.storage);
    const createNew = (panel) => {
      python = new Python(panel, new BroadcastChannel(page.line), files);
      followLinks(panel);
      const download = ({ target }) => target.closest(".cards-download") && downloadWork({ lab, panel, news: python.news });
      panel.node.addEventListener("click", download);
      panel.context.saveState.connect(async (context, state) => {
        if (state !== "completed") return;
        sign(context);
        await deleteIfUnedited(lab, context.path);
      });
      panel.context.ready.then(() => panel.revealed).finally(() => endPreview(panel.content.widgets));
    };
    app.docRegistry.addWidgetExtension("Notebook", { createNew });
    const logo = { href: page.address, target: "", textContent: `♠ ${lab.PageConfig.getOption("appName")}` };
    app.started.then(() => Object.assign(document.getElementById("jp-NotebookLogo") ?? {}, logo));
    app.restored.then(() => setTimeout(() => python || endPreview(), DRAWING_MS));
  };
}

// A saved copy hides the site's own for good, and would keep a reader from every new build.
// The file is read last, since another tab may save an edit while the server is asked.
async function deleteIfUnedited(lab, path) {
  const { contents } = lab.app.serviceManager;
  if (!(await fetchBook(lab, `files/${path}`, { method: "HEAD" })).ok) return;
  const published = notebookText(await original(lab, path));
  const { content } = await contents.get(path, { content: true });
  if (notebookText(content) === published) await contents.delete(path);
}

// Jupyter draws its cells one by one, and the prose a little after them.
async function endPreview(cells = []) {
  const isBlank = (cell) => cell.isPlaceholder() || cell.node.matches(".jp-MarkdownCell:not(:has(.jp-RenderedMarkdown > *))");
  const end = performance.now() + DRAWING_MS;
  do await pause(50);
  while (cells.some(isBlank) && performance.now() < end);
  document.getElementById("patience-preview")?.remove();
}

export const mayWake = () => true;
export const fetchBook = (lab, path, request) => fetch(home(lab) + path, request);
export const openChapter = (lab, path) => location.assign(`${home(lab)}notebooks/index.html?${new URLSearchParams({ path })}`);
export const showFiles = (lab) => location.assign(`${home(lab)}tree/index.html`);
export const work = () => python;

// Python starts afresh with each page, so there is no record of live cells.
export const remember = () => {};
export const recall = async () => ({ restore: () => false });

// The next chapter opens in this tab, and not in one with a second Python.
function followLinks(panel) {
  const follow = (event) => {
    const link = event.target.closest(".jp-RenderedMarkdown a");
    const [, name, heading = ""] = link?.href.match(/\/files\/([^?#]+\.ipynb)[^#]*(#.*)?$/) ?? [];
    const isStored = link?.href.startsWith("blob:") && link.dataset.commandlinkerArgs; // the reader's edited copy
    const path = isStored ? JSON.parse(isStored).path : link?.origin === location.origin && name;
    if (path) Object.assign(link, { href: `?path=${path}${heading}`, target: "" });
    if (link?.getAttribute("href")?.startsWith("?path=")) event.stopPropagation();
  };
  for (const kind of ["pointerover", "click"]) panel.node.addEventListener(kind, follow, true);
}
