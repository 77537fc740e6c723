// After a reload, Jupyter's widget manager (3.0.17) polls for each output's model every 100 ms, for
// two seconds. A busy browser can miss that deadline while the models arrive, and the output then
// says "model not found" permanently. This file renders such outputs again, through the widget
// manager's internals.

const POLL_WAIT_MS = 150; // longer than the polling interval, so every pending poll has run
const WIDGET = "application/vnd.jupyter.widget-view+json";

const redrawLostOutputs = async (manager) => {
  // Until it has restored its models, the manager tries again by itself.
  if (!manager?.restoredStatus) return;
  for (const { outputs } of manager.context?.model?.cells ?? []) {
    for (let index = 0; index < (outputs?.length ?? 0); index++) {
      const output = outputs.get(index);
      const id = output.data[WIDGET]?.model_id;
      if (!id || !manager.has_model(id)) continue;
      const { views } = await manager.get_model(id);
      if (!Object.keys(views ?? {}).length) output.setData({ data: output.data });
    }
  }
};
