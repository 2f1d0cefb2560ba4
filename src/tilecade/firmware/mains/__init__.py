"""The `main.py` of each build."""
