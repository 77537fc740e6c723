// Stores the reader's files. Visible files are in JupyterLite's storage. Hidden ones, the kept games
// and progress, are in our own IndexedDB database. Each tab's Python has a mirror of them all.

import { noted } from "./dom.js";

const HOME = "/home/pyodide/";
const STORE = "files";

const isHidden = (path) => /(^|\/)\./.test(path);
const answer = (request, done = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[done] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error ?? new Error("it refused"));
  });

function fromModel({ path, type, format, content, last_modified }) {
  if (type === "directory") return { path, isFolder: true };
  const text = format === "json" ? JSON.stringify(content, null, 1) : content;
  const bytes = format === "base64" ? Uint8Array.from(atob(text), (c) => c.charCodeAt(0)) : new TextEncoder().encode(text);
  return { path, bytes, time: Date.parse(last_modified) };
}

function toModel({ path, bytes, time = Date.now() }) {
  const when = new Date(time).toISOString();
  const model = { path, name: path.split("/").pop(), created: when, last_modified: when, writable: true, size: bytes?.length ?? 0 };
  if (!bytes) return { ...model, type: "directory", format: "json", mimetype: "", content: null };
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    if (!path.endsWith(".ipynb")) return { ...model, type: "file", format: "text", mimetype: "text/plain", content: text };
    return { ...model, type: "notebook", format: "json", mimetype: "application/json", content: JSON.parse(text) };
  } catch {
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return { ...model, type: "file", format: "base64", mimetype: "application/octet-stream", content };
  }
}

export class Files {
  constructor(contents, name, warn) {
    Object.assign(this, { name, warn, seen: contents.defaultDrive.storage, tabs: new BroadcastChannel(name) });
    this.queue = this.adopt().catch(warn);
    showIfKept(navigator.storage?.persisted?.());
    contents.fileChanged.connect(async (_, { oldValue, newValue }) => {
      askToKeep();
      const model = newValue && (await (await this.seen).getItem(newValue.path));
      this.tabs.postMessage([...(oldValue ? [{ path: oldValue.path }] : []), ...(model ? [fromModel(model)] : [])]);
    });
  }

  async all() {
    await this.queue;
    const files = [];
    const add = (model) => {
      try {
        files.push(fromModel(model));
      } catch {
        // An upload that was cut off. It stays where it is.
      }
    };
    try {
      files.push(...(await this.hidden()).filter(({ path }) => isHidden(path)));
      await (await this.seen).iterate(add);
    } catch (error) {
      this.warn((this.unread = error));
    }
    return files;
  }

  // Resolves to whether they were kept.
  store(files) {
    const write = async () => {
      if (this.unread) throw this.unread; // Python has not seen what it would be writing over
      await this.hide(files.filter(({ path }) => isHidden(path)));
      for (const file of files.filter(({ path }) => !isHidden(path))) await this.show(file);
      return true;
    };
    askToKeep();
    return (this.queue = this.queue.then(write).catch((error) => void this.warn(error)));
  }

  // The database is opened each time, since a browser may close it at any time.
  async using(mode, use) {
    const opening = indexedDB.open(this.name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
    const database = await answer(opening);
    try {
      const batch = database.transaction(STORE, mode);
      const request = use(batch.objectStore(STORE));
      await answer(batch, "oncomplete");
      return request?.result;
    } finally {
      database.close();
    }
  }

  async hidden() {
    return (await this.using("readonly", (store) => store.getAll())).map((file) => ({ ...file, path: file.path.slice(HOME.length) }));
  }

  hide(files) {
    return this.using("readwrite", (store) => {
      for (const { path, bytes, time, isFolder } of files) {
        if (bytes) store.put({ path: HOME + path, bytes, time });
        else if (!isFolder) for (const key of [HOME + path, IDBKeyRange.bound(`${HOME}${path}/`, `${HOME}${path}0`, false, true)]) store.delete(key);
      }
    });
  }

  async show(file) {
    const seen = await this.seen;
    const { path } = file;
    if (!file.bytes && !file.isFolder) {
      for (const key of await seen.keys()) if (key === path || key.startsWith(`${path}/`)) await seen.removeItem(key);
      return;
    }
    const folder = path.slice(0, Math.max(path.lastIndexOf("/"), 0));
    if (folder && !(await seen.getItem(folder))) await this.show({ path: folder, isFolder: true });
    await seen.setItem(path, toModel(file));
  }

  // Release 0.2 stored everything that Python wrote with the hidden files.
  async adopt() {
    for (const file of (await this.hidden()).filter(({ path }) => !isHidden(path))) {
      const isOther = async (path) => {
        const model = await (await this.seen).getItem(path);
        return model && JSON.stringify(model.content) !== JSON.stringify(toModel(file).content);
      };
      let { path } = file;
      for (let n = 2; await isOther(path); n++) path = file.path.replace(/(\.[^./]*)?$/, ` (${n})$1`);
      await this.show({ ...file, path });
      await this.hide([{ path: file.path }]);
    }
  }
}

// This CSS class shows homework's warning, until the browser confirms that storage is persistent.
async function showIfKept(answer) {
  const { classList } = document.documentElement;
  classList.add("cards-may-erase");
  if (await answer?.catch(() => false)) classList.remove("cards-may-erase");
}

// Ask for persistent storage only once there is something to keep: some browsers prompt for it.
let asked;
const askToKeep = () => (asked ??= showIfKept(navigator.storage?.persist?.()));

// JupyterLite has no signatures, and believes a cell that calls itself trusted. So that flag is kept
// only in a notebook that is exactly as it was saved here. Returns the function that records a save.
export function distrustOthers(contents, name) {
  const get = contents.get.bind(contents);
  contents.get = async (...given) => {
    const model = await get(...given);
    const isOwn = noted(`${name} saved ${model.path}`) === model.last_modified;
    if (!isOwn && Array.isArray(model.content?.cells)) for (const cell of model.content.cells) delete cell?.metadata?.trusted;
    return model;
  };
  return ({ path, contentsModel }) => noted(`${name} saved ${path}`, contentsModel.last_modified);
}
