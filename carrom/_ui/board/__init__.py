"""The drawn board: ipycanvas layers, under a sheet that takes the pointer."""
