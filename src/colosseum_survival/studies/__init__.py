"""What is built on played games."""
