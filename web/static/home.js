// Keeps a folder of Pyodide's in IndexedDB, and the same in every tab. It goes file by file:
// Pyodide's own IDBFS stores a whole folder at once, so two tabs would erase each other's games.

const FILES = "files";
const WRITING = 3; // the bits of O_WRONLY and O_RDWR

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function keepFolder({ FS, PATH }, folder, name, warn) {
  const changed = new Set();
  const tabs = new BroadcastChannel(name);
  let database;

  const read = (path) => {
    const { object } = FS.analyzePath(path);
    return object && FS.isFile(object.mode) ? { path, bytes: FS.readFile(path), time: +FS.stat(path).mtime } : { path };
  };
  const take = ({ path, bytes, time }) => {
    if (bytes) {
      FS.mkdirTree(PATH.dirname(path));
      FS.writeFile(path, bytes);
      FS.utime(path, time, time);
    } else if (FS.analyzePath(path).exists) FS.unlink(path);
    changed.delete(path);
  };
  const store = () => {
    const files = [...changed].map(read);
    changed.clear();
    if (!files.length) return;
    tabs.postMessage(files);
    const batch = database.transaction(FILES, "readwrite");
    batch.onabort = () => warn(batch.error);
    for (const file of files) batch.objectStore(FILES)[file.bytes ? "put" : "delete"](file.bytes ? file : file.path);
    batch.commit(); // now, for Python may soon be busy again
  };
  const watch = (operation, paths) => {
    const usual = FS[operation];
    FS[operation] = (...given) => {
      for (const path of paths(...given)) {
        const whole = PATH.normalize(PATH.isAbs(path) ? path : `${FS.cwd()}/${path}`);
        if (whole.startsWith(`${folder}/`) && changed.add(whole)) queueMicrotask(store);
      }
      return usual(...given);
    };
  };

  try {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "path" });
    database = await answer(opening);
    tabs.onmessage = ({ data }) => data.forEach(take);
    (await answer(database.transaction(FILES).objectStore(FILES).getAll())).forEach(take);
  } catch (error) {
    return warn(error);
  }
  watch("close", (stream) => (stream.flags & WRITING && stream.path ? [stream.path] : []));
  watch("rename", (from, to) => [from, to]);
  watch("unlink", (path) => [path]);
  watch("utime", (path) => [path]);
}
