"""The route room, where time moves only on a key."""
