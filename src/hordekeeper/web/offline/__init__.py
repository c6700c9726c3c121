"""The app inside a browser, under Pyodide. The scripts in `site/` start it, and `web.server` is its counterpart."""
