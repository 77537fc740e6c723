// Jupyter trusts a cell, not an output, and running a cell makes it trusted. So outputs are taken
// from a cell and put back only here, with the trust that they had. Those from a file gain none.

export const take = (model) => ({ outputs: model.outputs.toJSON(), trusted: model.trusted });

export function put(model, { outputs, trusted = false }) {
  model.outputs.clear(); // or the old outputs would be drawn again under the new trust
  model.trusted = trusted;
  model.setMetadata("trusted", trusted); // saving signs the notebook by this flag, and JupyterLab never clears it
  model.outputs.fromJSON(outputs);
}
