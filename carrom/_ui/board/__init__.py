"""The drawn board: ipycanvas layers, under an element that takes the pointer and keys."""
