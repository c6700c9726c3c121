"""The stated limits on exports and backups. Writing one checks the same limits as reading it."""

from hordekeeper.rules.limits import Limit

EXPORT = Limit(100_000_000, "bytes (100 MB) in an exported fight")
UNPACKED_EXPORT = Limit(1_000_000_000, "bytes (1 GB) in an exported fight once unpacked")
STEP = Limit(20_000_000, "bytes (20 MB) in one step of a fight that is exported or restored")
BACKUP = Limit(500_000_000, "bytes (500 MB) in a backup")
