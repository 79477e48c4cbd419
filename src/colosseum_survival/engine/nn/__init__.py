"""The networks: what they see, their arithmetic, their file, and the cache of their values."""
