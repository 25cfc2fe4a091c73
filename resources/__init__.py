"""Art, sounds, help and network weights, read through importlib.resources."""
