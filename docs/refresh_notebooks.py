"""Runs notebooks and saves their outputs: python docs/refresh_notebooks.py [NOTEBOOK ...]

A saved widget is an error message until its cell is run, so only its stand-in picture is kept.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"

for path in sys.argv[1:] or sorted((Path(__file__).parents[1] / "notebooks").glob("**/*.ipynb")):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute()
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)
