// After a reload, Jupyter's widget manager (3.0.17) looks for each output's model every 100 ms,
// for two seconds. A busy browser can sleep through that deadline while the models arrive, and
// the output then says "model not found" for good. We have such outputs drawn again.

const LAST_LOOK_MS = 150; // a timer this long fires after every look that is still pending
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
