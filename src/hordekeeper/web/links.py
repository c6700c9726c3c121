"""Until panels.py uses `links.qr_code`."""

from hordekeeper.web.server.links import Links

qr_code = Links.qr_code
