"""The part of a static site that runs in Pyodide, in place of a Jupyter kernel."""
