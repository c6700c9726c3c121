"""What only `horde serve` needs: a socket, keys, a thread and processes. `web.offline` is its counterpart."""
