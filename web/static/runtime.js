// Runs in the kernel's worker, where JupyterLite takes it for Pyodide. It loads Python with a
// count of the bytes, keeps the reader's files, and is the `PAGE` of cards/core/browser.py.

import edition from "./edition.js";
import { keepFolder } from "./home.js";

const HOME = "/home/pyodide";
const REPORT_MS = 150;
const here = (name) => new URL(name, import.meta.url).href;

export async function loadPyodide({ page, stdout, stderr }) {
  const line = new BroadcastChannel(page.line);
  const tell = (kind, news) => line.postMessage({ kind, ...news });
  try {
    const indexURL = `${page.address}${edition.runtime}/`;
    const [{ loadPyodide: load }, { default: createPyodideModule }] = await Promise.all([
      import(`${indexURL}pyodide.js`),
      import(`${indexURL}pyodide.asm.js`),
      fetchAll(page.address, tell),
    ]);
    const pyodide = await load({
      indexURL, createPyodideModule, stdout, stderr,
      stdLibURL: here("library.zip"),
      lockFileContents: edition.lock,
      packageBaseUrl: page.address,
      packages: Object.keys(edition.lock.packages),
      env: { CARDS_DATA_DIR: `${HOME}/.kept`, IPYTHONDIR: "/tmp", JPY_SESSION_NAME: page.notebook },
    });
    const compiled = await (await fetch(here("compiled.zip"))).arrayBuffer();
    pyodide.unpackArchive(compiled, "zip", { extractDir: pyodide.pyimport("site").getsitepackages()[0] });
    await keepFolder(pyodide, HOME, `patience-notebooks ${page.address}`, (error) => tell("unkept", { why: error.message }));
    pyodide.registerJsModule("patience_page", { ...page, packs: here("."), ...progress(tell) });
    pyodide.pyimport("patience_page");
    return pyodide;
  } catch (error) {
    tell("failed", { why: error.message });
    throw error;
  }
}

// Pyodide would ask for its files one stage at a time, and hang if one were missing.
async function fetchAll(address, tell) {
  const total = Object.values(edition.sizes).reduce((a, b) => a + b);
  const arrived = new Map();
  let done = 0;
  const get = async (path) => {
    let response = await fetch(address + path);
    if (!response.ok) response = await fetch(address + path, { cache: "reload" }); // errors are cached too
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${path}`);
    const reader = response.clone().body.getReader();
    for (let part; (part = (await reader.read()).value); ) tell("loading", { done: (done += part.length), total });
    const headers = { "Content-Type": "application/wasm" }; // which not every server knows
    if (path.endsWith(".wasm") && response.headers.get("Content-Type") !== headers["Content-Type"])
      response = new Response(response.body, { headers });
    arrived.set(address + path, response);
  };
  await Promise.all(Object.keys(edition.sizes).map(get));
  const usual = fetch;
  self.fetch = async (url, options) => {
    const response = arrived.get(String(url));
    arrived.delete(String(url));
    return response ?? usual(url, options);
  };
}

// Busy Python hears no message, but it can read a blob. The page revokes the blob to say Stop.
function progress(tell) {
  let [flag, last] = [null, 0];
  const isStopped = () => {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", flag, false);
      request.send();
      return false;
    } catch {
      return true;
    }
  };
  return {
    progress(title, done, total) {
      if (flag && performance.now() < last + REPORT_MS) return true;
      flag ??= URL.createObjectURL(new Blob(["go on"]));
      last = performance.now();
      tell("working", { title, done, total, flag });
      return !isStopped();
    },
    finished() {
      URL.revokeObjectURL(flag);
      flag = null;
      tell("finished");
    },
  };
}
