"""Listening on a port, and the address at which others reach it."""

import errno
import ipaddress
import socket

import psutil
from tornado.netutil import bind_sockets

from cardengine import CardError

LOOPBACK = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"

# Containers, virtual machines and VPNs have private addresses that no learner can reach.
_VIRTUAL = (
    "br-",
    "bridge",
    "docker",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
)


def listen(host: str, port: int) -> list[socket.socket]:
    """Bind the port, or say in one sentence why that cannot be done."""
    if not 0 <= port <= 65535:
        raise CardError(f"There is no port {port}: ports run from 0 to 65535.")
    try:
        return bind_sockets(port, host, backlog=512)
    except (socket.gaierror, UnicodeError):
        raise CardError(f"{host!r} is not an address of this computer.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CardError(
                f"Port {port} is already in use: stop the program that has it, or choose another with --port."
            ) from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise CardError(f"{host!r} is not an address of this computer.") from None
        raise CardError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def public_address(host: str, port: int) -> str:
    """The link to hand out for a server that listens on `host`."""
    if host in (EVERY_NETWORK, "::"):
        host = _local_network_address()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def own_address(host: str, port: int) -> str:
    """The link for this computer. It is on loopback if it can be, to keep the teacher's key off the air."""
    return public_address({EVERY_NETWORK: LOOPBACK, "::": "::1"}.get(host, host), port)


def _local_network_address() -> str:
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ipaddress.IPv4Address(address.address))
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in running and address.family == socket.AF_INET
    ]
    ranked = sorted(found, key=lambda each: (each[1].is_loopback, each[1].is_link_local, each[0]))
    return str(ranked[0][1]) if ranked else LOOPBACK
