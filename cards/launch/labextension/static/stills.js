// A saved table has no widget behind it in a new kernel, and Jupyter would show only an error.
// So its still picture is added beside the output, and style.css shows whichever one works.

export const MARK = "patience-notebooks"; // in the metadata of a chapter, and of a table's still
export const WIDGET = "application/vnd.jupyter.widget-view+json";

export function showStills(panel) {
  for (const cell of panel.content.widgets) {
    cell.ready.then(() =>
      cell.outputArea?.widgets.forEach(({ node }, at) => {
        const { data, metadata } = cell.model.outputs.get(at);
        if (!metadata[MARK] || !data[WIDGET] || !data["image/png"]) return;
        const [src, alt] = [`data:image/png;base64,${data["image/png"]}`, data["text/plain"]];
        const still = Object.assign(new Image(), { src, alt, className: "patience-still" });
        still.width = metadata["image/png"]?.width;
        node.append(still);
      }),
    );
  }
}
