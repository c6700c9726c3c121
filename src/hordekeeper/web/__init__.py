"""The table in a browser, and the HTTP API: thin front ends on `Table`."""
