"""All that a class's server does. A later feature's route or command takes the place of an earlier one's."""

from cardwidgets.classroom import board_routes, classes, handlers

FEATURES = (
    handlers.FEATURE,
    classes.FEATURE,
    board_routes.FEATURE,
)
