"""All that a class's server does. A later feature's route or command takes the place of an earlier one's."""

from cardwidgets.classroom import board_routes, classes, handlers, steering
from cardwidgets.classroom.door import Feature

FEATURES = (
    handlers.FEATURE,
    classes.FEATURE,
    Feature(board_routes.ROUTES, board_routes.COMMANDS, orders=lambda room, learner: steering.orders(room)),
)
