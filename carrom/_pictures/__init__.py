"""How the board looks, described once as plain shapes that SVG and the canvas both paint."""
