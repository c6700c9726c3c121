"""One module or package for each format. Each fills in a `Draft` with the source's own words."""
