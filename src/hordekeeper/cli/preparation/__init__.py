"""The subcommands for preparing a fight: `forecast`, `size`, `odds` and `sheet`."""
