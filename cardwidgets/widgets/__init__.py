"""Thin ipywidgets that carry actions and views, and the ES modules that draw them."""
