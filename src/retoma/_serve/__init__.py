"""The HTTP service of `retoma serve`."""
