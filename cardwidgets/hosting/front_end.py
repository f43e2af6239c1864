"""Which parts of Voila's front end a lesson loads."""

from typing import Any

EXTENSIONS = ("anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8")


def trim(page_config: dict[str, Any], **_context: object) -> dict[str, Any]:
    """Leave out what is slow or asks another host. This also fits Voila's `page_config_hook`."""
    return page_config | {
        "federated_extensions": [
            {name: extension[name] for name in ("name", "load", "extension")}
            for extension in page_config["federated_extensions"]
            if extension["name"] in EXTENSIONS
        ],
        "fullMathjaxUrl": None,
        "mathjaxConfig": None,
    }
