"""`carrom class`: a teacher's classes, their pupils' work, and the pages of both."""
