"""The LED face: blocks on a panel of lamps, with buttons, keys or the bot."""
