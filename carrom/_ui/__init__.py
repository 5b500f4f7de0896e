"""The game in a browser.

`flow` is gestures and turns, `keeping` is what the browser stores, and `host` joins the two.
`board` is the canvas, `page` the controls round it, and `plumbing` what both need from Jupyter.
"""
