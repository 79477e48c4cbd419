"""Finding and copying a course agent's files, and naming agents after them."""
