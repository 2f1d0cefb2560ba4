"""The platform of the window and the terminal: threads, processes, sockets and the sound device."""
