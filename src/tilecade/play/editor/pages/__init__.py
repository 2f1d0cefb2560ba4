"""The pages that lie over the editor."""
