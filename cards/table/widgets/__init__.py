"""Tables, walk-throughs and replays: the only code that knows ipywidgets or ipycanvas."""
