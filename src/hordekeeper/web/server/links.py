"""The addresses at which the table can be reached."""

from ipaddress import ip_address
from typing import NamedTuple

import ifaddr
import segno

from hordekeeper.web.server.access import Keys


class Links(NamedTuple):
    keys: Keys
    port: int
    lan: tuple[str, ...] = ()
    """This machine's addresses on the local network, when it listens there."""

    def gm(self, host: str = "127.0.0.1") -> str:
        return f"http://{host}:{self.port}/?key={self.keys.gm}"

    def players(self, host: str = "127.0.0.1") -> str:
        return f"http://{host}:{self.port}/players?key={self.keys.players}"

    @staticmethod
    def qr_code(link: str) -> str:
        """As SVG to put in a page."""
        return segno.make(link).svg_inline(omitsize=True, light="#fff", border=3, title="QR code of the link")


def lan_addresses() -> tuple[str, ...]:
    """Found by listing interfaces, never by connecting out. A home network's usual range comes first."""
    listed = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [ip for ip in listed if not ip_address(ip).is_loopback and not ip_address(ip).is_link_local]
    return tuple(sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip)))
