"""A folder of notebooks, compiled into lessons, and shown as pages and worksheets."""
