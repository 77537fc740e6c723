// The browser edition's side of the page. It takes the place of labextension/static/host.js.

import edition from "./edition.js";
import { Notice } from "./page.js";

export const KERNEL = "python";
const PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel";
const here = (name) => new URL(name, import.meta.url).href;

export function setUp(lab) {
  const page = {
    address: new URL(lab.PageConfig.getBaseUrl(), location).href,
    line: `patience ${Math.random()}`,
    notebook: new URLSearchParams(location.search).get("path") ?? "",
    sent: location.hash.slice(1),
  };
  // JupyterLite fetches whatever is not named here. IPython does without Jedi, which is large.
  const packages = [...Object.keys(edition.lock.packages), "jedi"];
  const kernel = { pyodideUrl: here("runtime.js"), disablePyPIFallback: true, loadPyodideOptions: { packages, page } };
  lab.PageConfig.setOption("litePluginSettings", JSON.stringify({ [PLUGIN]: kernel }));
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: here("host.css") }));
  addEventListener("hashchange", () => /^#g\d\./.test(location.hash) && location.reload());

  return (app) => {
    const createNew = (panel) => {
      report(panel, new BroadcastChannel(page.line));
      followLinks(panel);
      forgetUnedited(panel.context, lab, app.serviceManager.contents);
    };
    app.docRegistry.addWidgetExtension("Notebook", { createNew });
    const home = { href: page.address, target: "", textContent: "♠ Patience Notebooks" };
    app.started.then(() => Object.assign(document.getElementById("jp-NotebookLogo") ?? {}, home));
  };
}

const text = (cells) => JSON.stringify(cells.map((c) => [c.cell_type, [c.source].flat().join("")]).filter((c) => c[1]));

export async function vouch({ PageConfig, URLExt }, path, cells) {
  const response = await fetch(URLExt.join(PageConfig.getBaseUrl(), "files", URLExt.encodeParts(path)));
  if (response.ok && text((await response.json()).cells) === text(cells)) return { ours: true, wake: true };
  return { why: "This notebook differs from the book's own chapter." };
}

// Python ends with its page, so no cell is ever live already.
export const remember = () => {};
export const recall = async () => ({ restore: () => false });

// A saved copy hides the site's own for good, and would keep a reader from every new build.
function forgetUnedited(context, lab, contents) {
  context.saveState.connect(async (_, state) => {
    if (state !== "completed") return;
    if ((await vouch(lab, context.path, context.model.toJSON().cells)).ours) await contents.delete(context.path);
  });
}

// Each tab has a Python of its own, so the next chapter opens in this one.
function followLinks(panel) {
  const follow = (event) => {
    const link = event.target.closest(".jp-RenderedMarkdown a");
    const [, name, heading = ""] = link?.href.match(/\/files\/([^?#]+\.ipynb)[^#]*(#.*)?$/) ?? [];
    if (name && link.origin === location.origin) Object.assign(link, { href: `?path=${name}${heading}`, target: "" });
    if (link?.getAttribute("href")?.startsWith("?path=")) event.stopPropagation();
  };
  for (const kind of ["pointerover", "click"]) panel.node.addEventListener(kind, follow, true);
}

function report(panel, line) {
  const notice = new Notice(panel);
  notice.node.classList.add("patience-first");
  notice.hide();
  let [loading, warning] = [false, ""];
  const rest = () => (warning ? notice.show(warning, { button: "Carry on", press: () => rest((warning = "")) }) : notice.hide());
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const hear = {
    loading({ done, total }) {
      loading = true;
      const words = done < total ? `Fetching Python: ${megabytes(done)} of ${megabytes(total)} MB.` : "Starting Python.";
      notice.show(`${words} Read on: the tables are pictures until it is ready.`, { busy: true });
    },
    failed({ why }) {
      line.onmessage = null;
      const words = `Python could not be loaded (${why}). The tables are still pictures, and your games are kept.`;
      notice.show(words, { button: "Try again", press: () => location.reload() });
    },
    unkept({ why }) {
      warning = `This browser is not keeping your games (${why}). Use Copy / Paste on a table to keep one.`;
      if (!loading) rest();
    },
    working({ title, done, total, flag }) {
      const words = `${title}: ${done} of ${total} deals`;
      // The button stays the same button, or a report could take it from under a finger.
      if (done && notice.node.querySelector("button")) notice.node.firstChild.textContent = words;
      else notice.show(words, { busy: true, button: "Stop", press: () => URL.revokeObjectURL(flag) });
    },
    finished: rest,
  };
  line.onmessage = ({ data }) => hear[data.kind](data);
  panel.sessionContext.statusChanged.connect((_, status) => {
    if (loading && status === "idle" && line.onmessage) rest((loading = false));
  });
}
