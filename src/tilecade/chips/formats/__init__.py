"""The community's file formats, a module each. Only `files` touches the disk."""
