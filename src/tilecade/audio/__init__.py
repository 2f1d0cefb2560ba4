"""Sound: a notation, a synthesiser, and the speaker that plays what they make."""
