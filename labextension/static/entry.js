// A JupyterLab extension with no build step: this is the container that a bundler would write.

(() => {
  const here = document.currentScript.src;
  const modules = Promise.all(["chapter.js", "host.js"].map((name) => import(new URL(name, here))));
  let scope;
  const shared = async (name) => (await Object.values(scope[name])[0].get())();

  const plugin = async () => {
    const names = ["cells", "notebook", "coreutils", "services"].map((name) => `@jupyterlab/${name}`);
    const lab = Object.assign({}, ...(await Promise.all(names.map(shared))));
    const [{ watch }, { setUp }] = await modules;
    const started = setUp(lab); // before any plugin is activated
    return {
      id: "patience-notebooks:wake",
      description: "Wakes the chapters of Patience Notebooks when they are opened.",
      autoStart: true,
      activate(app) {
        const href = new URL("style.css", here);
        document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
        app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void watch(panel, lab) });
        started(app);
        // Otherwise the first table waits for them.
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
