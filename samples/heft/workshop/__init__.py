"""The generators of all of the art and sound in Heft. See generate.py."""
