// What the book needs from a Jupyter server. The browser edition replaces this file with
// cards/website/static/host.js.

import { put, take } from "./outputs.js";

export const KERNEL = "patience-notebooks";

const isOurServer = ({ PageConfig }) => !!PageConfig.getOption("patienceBook"); // `cards` started it

export const setUp = (lab) => () => isOurServer(lab) && lab.app.restored.then(() => lab.app.shell.collapseLeft?.());

export const mayWake = ({ PageConfig }) => PageConfig.getOption("patienceWakes") === "true";

export function fetchBook({ ServerConnection, URLExt }, path, request = {}) {
  const settings = ServerConnection.makeSettings();
  return ServerConnection.makeRequest(URLExt.join(settings.baseUrl, "patience-notebooks", path), request, settings);
}

export const home = () => null;

// Notebook 7 would open each chapter in a new tab of the browser.
const goTo = ({ PageConfig, URLExt }, route, path) => location.assign(URLExt.join(PageConfig.getBaseUrl(), route, URLExt.encodeParts(path)));
const hasTabs = ({ app }) => app.commands.hasCommand("application:activate-next-tab");

export const openChapter = (lab, path) => (hasTabs(lab) ? lab.app.commands.execute("docmanager:open", { path }) : goTo(lab, "notebooks", path));

export async function showFiles(lab) {
  if (!hasTabs(lab)) return goTo(lab, "tree", "");
  await lab.app.commands.execute("launcher:create");
  lab.app.shell.activateById("filebrowser");
}

// Any other server's folder may hold far more than the reader's work on this book.
export function work(lab) {
  const ask = async (request) => {
    const response = await fetchBook(lab, "work", request);
    if (!response.ok) throw new Error((await response.json()).message);
    return response;
  };
  const pack = async () => (await ask()).blob();
  const unpack = async (body) => (await (await ask({ method: "POST", body })).json()).message;
  return isOurServer(lab) ? { pack, unpack } : null;
}

// A record of which cells are live, and of their outputs. It is stored in the kernel, so it lasts
// exactly as long as their widgets do, and a reload or a second tab finds the same tables.
const CELLS = 'get_ipython().meta.setdefault("patience_cells", {})';
const LONGEST_NOTE = 2e6; // characters; the server hangs up on a message of 10 MB

const ask = (kernel, expression) =>
  kernel.requestExecute({ code: "", silent: true, stop_on_error: false, user_expressions: { expression } }).done;

export function remember(kernel, model) {
  const whole = JSON.stringify({ source: model.sharedModel.getSource(), count: model.executionCount, ...take(model) });
  const note = whole.length > LONGEST_NOTE ? "{}" : whole;
  if (kernel) ask(kernel, `${CELLS}.update({${JSON.stringify(model.id)}: ${JSON.stringify(note)}})`).catch(() => {});
}

export async function recall(kernel) {
  // A kernel with no widgets has woken no chapter, so no code is run in it.
  const { comms } = (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content;
  const reply = Object.keys(comms ?? {}).length && (await ask(kernel, `__import__("IPython").display.JSON(${CELLS})`));
  const notes = reply?.content?.user_expressions?.expression?.data?.["application/json"] ?? {};
  return {
    restore(model) {
      const note = JSON.parse(notes[model.id] ?? "{}");
      if (note.source !== model.sharedModel.getSource()) return false;
      put(model, note);
      model.executionCount = note.count;
      return true;
    },
  };
}
