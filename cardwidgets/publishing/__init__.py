"""Lessons for other hosts: a static site, a Binder repository, and any Jupyter server."""
