"""The scripts that make Meadow's art and sound. Run generate.py with Blender."""
