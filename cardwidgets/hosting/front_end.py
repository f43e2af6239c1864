"""Which parts of Voila's front end a lesson loads, and in how few requests."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

EXTENSIONS = ("anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8")

# The front end always starts a typesetter: MathJax 3 from its own files, or MathJax 2 from an address.
# No lesson's page uses one, so it is given an address for one that does nothing.
_NO_MATHJAX = (
    "data:text/javascript,MathJax={Hub:{Config(){},Configured(){},Queue(){},Register:{StartupHook(){}}}}//"
)

# The webpack chunks that each entry script goes on to ask for, by folder. They are sent with it, in one
# request. A chunk that a later release renumbers is fetched by itself, as it is in stock Voila.
_CHUNKS = {
    "base": """
        5764 8135 3992 9582 8925 7883 7556 6049 1670 6573 3311 4135 1621 3916 3649 8487 9684 4041 143 7155
        3144 1601 4972 9890 5312 6468 3459 630 5688 2930 73 1187 4173 7483 431 3989 8766 9151 4729 6382 5044
        7598 9081 7770 3249 4653 8862 9981 5767 4222 8773 3307 6008 8017 457 9212
    """,
    "anywidget": "2 528",
    "jupyterlab-manager": "7 704 170 84 32 452 967 160",
    "widgets-manager8": "883 496",
}


def trim(page_config: dict[str, Any], **_context: object) -> dict[str, Any]:
    """Leave out what is slow or asks another host. This also fits Voila's `page_config_hook`."""
    return page_config | {
        "federated_extensions": [
            {name: extension[name] for name in ("name", "load", "extension")}
            for extension in page_config["federated_extensions"]
            if extension["name"] in EXTENSIONS
        ],
        "fullMathjaxUrl": _NO_MATHJAX,
        "mathjaxConfig": "none",
    }


def scripts(page_config: dict[str, Any]) -> list[str]:
    """The addresses of the front end's entry scripts."""
    extensions = page_config["fullLabextensionsUrl"]
    return [
        f"{page_config['fullStaticUrl']}/voila.js",
        *(
            f"{extensions}/{each['name']}/{each['load'].removeprefix('./')}"
            for each in page_config["federated_extensions"]
        ),
    ]


def preloads(page_config: dict[str, Any]) -> str:
    """HTML that fetches the front end while the notebook is still running."""
    return Markup().join(
        map(Markup('<link rel="preload" as="script" href="{}">').format, scripts(page_config))
    )


def read_with_chunks(file: Path) -> bytes:
    """An asset's content. An entry script is preceded by its chunks, which webpack then finds loaded."""
    is_entry = file.name == "voila.js" or file.name.startswith("remoteEntry.")
    numbers = _CHUNKS.get(file.parent.parent.name, "").split() if is_entry else []
    chunks = [chunk for number in numbers for chunk in file.parent.glob(f"{number}.*.js")]
    return b"\n;".join(each.read_bytes() for each in [*chunks, file])
