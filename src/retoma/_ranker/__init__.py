"""The neural linker: features, the network that ranks antecedents, and its settings."""
