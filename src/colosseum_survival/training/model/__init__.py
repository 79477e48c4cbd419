"""What the recipe builds its networks from, in PyTorch."""
