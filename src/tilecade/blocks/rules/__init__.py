"""Rule sets and modes: their TOML files, and where those are found (docs/own-rules.md)."""
