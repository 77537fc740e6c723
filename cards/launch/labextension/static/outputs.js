// Jupyter trusts a cell, not an output, and running a cell makes it trusted. So outputs leave and
// enter a cell only here, together with the trust that they had, and those from a file gain none.

export const take = (model) => ({ outputs: model.outputs.toJSON(), trusted: model.trusted });

export function put(model, { outputs, trusted = false }) {
  model.outputs.clear(); // or what is there would be drawn again under the new trust
  model.trusted = trusted;
  model.setMetadata("trusted", trusted); // a save signs by this, and JupyterLab never lowers it
  model.outputs.fromJSON(outputs);
}
