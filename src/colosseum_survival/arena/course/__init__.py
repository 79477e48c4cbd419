"""What runs inside a course agent's own process: the loader, and stand-ins for the course's modules."""
