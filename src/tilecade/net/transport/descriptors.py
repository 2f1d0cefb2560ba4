"""The system's limit on open files, which sockets count against."""

import sys

if sys.platform == "win32":

    def allow_open_files(wanted: int) -> int:
        """Windows has no such limit for sockets."""
        return wanted

else:
    import resource

    def allow_open_files(wanted: int) -> int:
        """Raise this process's limit. Return how many of `wanted` it can have."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        return allowed
