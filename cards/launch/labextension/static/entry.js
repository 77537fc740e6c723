// A JupyterLab extension with no build step: this is the module federation container that
// webpack would otherwise generate.

(() => {
  const here = document.currentScript.src;
  const modules = Promise.all(["watch.js", "host.js"].map((name) => import(new URL(name, here))));
  let scope;
  const shared = async (name) => (await Object.values(scope[name])[0].get())();

  const plugin = async () => {
    const names = ["apputils", "cells", "notebook", "coreutils", "services"].map((name) => `@jupyterlab/${name}`);
    const lab = Object.assign({}, ...(await Promise.all(names.map(shared))));
    const [{ watchNotebooks }, { setUp }] = await modules;
    const started = setUp(lab); // before any plugin is activated
    for (const name of ["style.css", "prose.css", "reading.css"]) {
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL(name, here) }));
    }
    return {
      id: "patience-notebooks:wake",
      description: "Opens the chapters of Patience Notebooks as pages of a book, and wakes them.",
      autoStart: true,
      activate(app) {
        lab.app = app;
        watchNotebooks(lab);
        started();
        // Load these now, or the first table would wait for them.
        app.restored.then(() => shared("@jupyter-widgets/controls")).catch(() => {});
      },
    };
  };

  (window._JUPYTERLAB ??= {})["patience-notebooks"] = {
    init: (given) => void (scope = given),
    get: async () => {
      const module = { __esModule: true, default: await plugin() };
      return () => module;
    },
  };
})();
