// Runs in the kernel's worker, where JupyterLite loads it in place of Pyodide. It loads Python and
// reports progress, mirrors the reader's files, and is the `PAGE` of cards/environment.py.

import edition from "./edition.js";
import { mirror } from "./home.js";

const HOME = "/home/pyodide";
const REPORT_MS = 150;
const LOOK_MS = 200;
const SIGINT = 2;
// This runs before the reader's files are mirrored, so none of them can shadow these imports.
const START = `
import pyodide_kernel
from cards.launch.kernel import put_folder_last
put_folder_last()`;
// Waiting for an answer needs a service worker or shared memory, and the site has neither.
// JupyterLite installs its own input() before each cell, so it is replaced as often.
const NO_INPUT = `
import builtins, getpass, pyodide_kernel
from cards.core.errors import NoTraceback

class InputUnavailable(NoTraceback, EOFError):
    pass

def refuse(*_, **__):
    raise InputUnavailable("input() cannot ask for an answer on this site. Write the value in the cell instead.")

def replace_input():
    builtins.input = getpass.getpass = refuse

pyodide_kernel.ipython_shell.events.register("pre_execute", replace_input)`;
const BUNDLE = `
from pathlib import Path
from cards.launch import bundle

def work(data=None):
    try:
        folder = Path("${HOME}")
        return True, bundle.unpack(data.to_bytes(), folder) if data is not None else bundle.pack(folder)
    except (Exception, KeyboardInterrupt) as error:  # the page is waiting
        return False, str(error) or "it was stopped"
work`;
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
      env: { CARDS_DATA_DIR: `${HOME}/.kept`, IPYTHONDIR: "/tmp", JPY_SESSION_NAME: page.notebook, PYTHONDONTWRITEBYTECODE: "1" },
    });
    const compiled = await (await fetch(here("compiled.zip"))).arrayBuffer();
    pyodide.unpackArchive(compiled, "zip", { extractDir: pyodide.pyimport("site").getsitepackages()[0] });
    pyodide.registerJsModule("patience_page", { ...page, packs: here("."), ...progress(tell) });
    pyodide.pyimport("patience_page");
    pyodide.runPython(START);
    pyodide.runPython(NO_INPUT, { globals: pyodide.toPy({}) });
    await takeFiles(pyodide, page, line, tell);
    return pyodide;
  } catch (error) {
    tell("failed", { why: error.message });
    throw error;
  }
}

// Fetch all the files at once. Pyodide would ask for them in stages, and hang if one were missing.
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

async function fetchLessonFile(address, path) {
  const response = await fetch(`${address}files/${path.split("/").map(encodeURIComponent).join("/")}`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${path}`);
  return { path, bytes: new Uint8Array(await response.arrayBuffer()), time: Date.now() };
}

async function takeFiles(pyodide, page, line, tell) {
  const tabs = new BroadcastChannel(page.storage);
  const { take, report } = mirror(pyodide, HOME, (files) => {
    tell("wrote", { files });
    tabs.postMessage(files);
  });
  const work = ({ bytes }) => {
    const [ok, result] = pyodide.runPython(BUNDLE, { globals: pyodide.toPy({}) })(bytes).toJs();
    report();
    tell("worked", { ok, result });
  };
  take(await Promise.all(edition.files.map((path) => fetchLessonFile(page.address, path)))); // the reader's own files then overwrite them
  await new Promise((resolve) => {
    const hear = { files: ({ files }) => resolve(take(files)), work };
    line.onmessage = ({ data }) => hear[data.kind]?.(data);
    tabs.onmessage = ({ data }) => take(data);
    tell("started");
  });
  const folder = pyodide.PATH.dirname(`${HOME}/${page.notebook}`);
  if (pyodide.FS.analyzePath(folder).exists) pyodide.FS.chdir(folder);
  pyodide.setInterruptBuffer(interrupts(tell, report));
}

// A busy worker receives no messages, and a plain web server allows no shared memory. But Python
// polls its interrupt buffer, so this fake buffer reads a blob URL, which the page revokes to stop it.
function interrupts(tell, meanwhile) {
  let [looks, since, flag] = [0, null, null];
  const rest = () => {
    if (flag) URL.revokeObjectURL(flag);
    since = flag = null;
  };
  const isRevoked = () => {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", flag, false);
      request.send();
      return false;
    } catch {
      return true;
    }
  };
  const look = () => {
    if (since === null) setTimeout(rest, 0, (since = performance.now()));
    if (performance.now() < since + LOOK_MS) return 0;
    since = performance.now();
    meanwhile(); // store written files now, since the cell may never end
    if (flag && isRevoked()) {
      flag = null;
      return SIGINT;
    }
    tell("busy", { flag: (flag ??= URL.createObjectURL(new Blob(["go on"]))) });
    return 0;
  };
  return Object.defineProperty({}, 0, { get: () => (++looks % 64 ? 0 : look()), set() {} });
}

function progress(tell) {
  let last = 0;
  return {
    progress(title, done, total) {
      if (done && performance.now() < last + REPORT_MS) return;
      last = performance.now();
      tell("working", { title, done, total });
    },
    finished: () => tell("finished"),
  };
}
