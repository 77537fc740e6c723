"""Playing a game on screen: layouts, pictures, the controller, kept games and the widgets.

A click travels from widgets/overlay.js to `Board`, which asks `Hand` (view/gestures.py) which move
it means and gives that move to the `Controller`. The controller steps the game and notifies the
board, which lays out the new position (layouts/) and paints it (widgets/surface.py).
"""
