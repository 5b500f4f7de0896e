"""`carrom class`: pupils join by name, and the teacher sees their work."""
