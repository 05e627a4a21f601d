"""Reads the open .blend file as a level. It changes the data as it goes, and never saves."""
