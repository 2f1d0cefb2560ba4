"""From keys and pad buttons to the inputs of each seat."""
