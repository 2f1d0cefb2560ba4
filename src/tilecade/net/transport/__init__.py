"""Sockets: the server, a client's link, and finding games on the local network."""
