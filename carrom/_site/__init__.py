"""`carrom site`: this same package on JupyterLite and Pyodide, as a folder of static files."""
