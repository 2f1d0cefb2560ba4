"""The `main.py` of each build. The linker makes `Rules()` the chosen rule set."""
