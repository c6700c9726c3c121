"""The files that leave a store and come into one: an exported fight, and a backup of everything."""
