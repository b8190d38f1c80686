"""Who and what a text is about: a table of its entities, and the network between them."""
