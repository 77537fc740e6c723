// Python's side of the reader's files: its home folder mirrors what files.js keeps in the page.
// A file is {path, bytes, time}, a folder {path, isFolder}, and {path} alone has been deleted.

const WRITING = 3; // the bits of O_WRONLY and O_RDWR

// `changes` is told of each file that Python has changed.
export function mirror({ FS, PATH }, home, changes) {
  const changed = new Set();
  let isTaking = false;

  const inside = (path) => FS.readdir(`${home}/${path}`).filter((name) => !/^\.\.?$/.test(name)).map((name) => `${path}/${name}`);
  const node = (path) => FS.analyzePath(`${home}/${path}`).object;
  const read = (path) => {
    if (!node(path)) return [{ path }];
    if (FS.isDir(node(path).mode)) return [{ path, isFolder: true }, ...inside(path).flatMap(read)];
    return [{ path, bytes: FS.readFile(`${home}/${path}`), time: +FS.stat(`${home}/${path}`).mtime }];
  };
  const remove = (path) => {
    if (!node(path)) return;
    if (!FS.isDir(node(path).mode)) return FS.unlink(`${home}/${path}`);
    inside(path).forEach(remove);
    FS.rmdir(`${home}/${path}`);
  };
  const take = ({ path, bytes, time, isFolder }) => {
    const whole = `${home}/${path}`;
    if (isFolder) return FS.mkdirTree(whole);
    if (!bytes) return remove(path);
    FS.mkdirTree(PATH.dirname(whole));
    FS.writeFile(whole, bytes);
    FS.utime(whole, time, time);
    FS.utime(PATH.dirname(whole), Date.now(), Date.now()); // as a rename would; My games watches it
  };
  const report = () => {
    const files = [...changed].flatMap(read);
    changed.clear();
    if (files.length) changes(files);
  };
  const watch = (operation, paths) => {
    const usual = FS[operation];
    FS[operation] = (...given) => {
      for (const path of isTaking ? [] : paths(...given)) {
        const whole = PATH.normalize(PATH.isAbs(path) ? path : `${FS.cwd()}/${path}`);
        if (whole.startsWith(`${home}/`) && changed.add(whole.slice(home.length + 1))) queueMicrotask(report);
      }
      return usual(...given);
    };
  };
  watch("close", (stream) => (stream.flags & WRITING && stream.path ? [stream.path] : []));
  watch("rename", (from, to) => [from, to]);
  for (const operation of ["unlink", "rmdir", "utime"]) watch(operation, (path) => [path]);

  return {
    report,
    take(files) {
      isTaking = true;
      try {
        files.forEach(take);
      } finally {
        isTaking = false;
      }
    },
  };
}
