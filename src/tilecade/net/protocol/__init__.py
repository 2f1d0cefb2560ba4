"""Both ends of the protocol (docs/protocol.md): messages and time in, messages out. No sockets."""
