// Reading and playing change a chapter's outputs, and those are nothing to save.

const PASSING = ["collapsed", "execution", "jp-MarkdownHeadingCollapsed", "jupyter", "scrolled", "trusted"];

const text = (model) =>
  JSON.stringify(
    [...model.cells].map((cell) => [
      cell.type,
      cell.sharedModel.getSource(),
      Object.entries(cell.metadata).filter(([key]) => !PASSING.includes(key)),
    ]),
  );

export function keepClean(context) {
  const { model } = context;
  let saved = text(model);
  let saving = saved;
  const check = () => {
    if (!model.isDisposed && model.dirty && text(model) === saved) model.dirty = false;
  };
  model.stateChanged.connect((_, { name, newValue }) => name === "dirty" && newValue && queueMicrotask(check));
  context.saveState.connect((_, state) => {
    if (state === "started") saving = text(model);
    if (state === "completed") saved = saving;
  });
  check();
  return { leaveUntilSaved: () => (saved = null) };
}
