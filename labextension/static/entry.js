// A JupyterLab extension with no build step: this is the container that a bundler would write.

(() => {
  const here = document.currentScript.src;
  const chapters = import(new URL("chapter.js", here));
  let scope;
  const shared = async (name) => (await Object.values(scope[`@jupyterlab/${name}`])[0].get())();

  const plugin = async () => {
    const names = ["cells", "notebook", "coreutils", "services"];
    const lab = Object.assign({}, ...(await Promise.all(names.map(shared))));
    const { watch } = await chapters;
    return {
      id: "patience-notebooks:wake",
      description: "Wakes the chapters of Patience Notebooks when they are opened.",
      autoStart: true,
      activate(app) {
        const href = new URL("style.css", here);
        document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
        app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void watch(panel, lab) });
        if (lab.PageConfig.getOption("patienceBook")) app.restored.then(() => app.shell.collapseLeft?.());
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
