"""Moved to `fast`."""
