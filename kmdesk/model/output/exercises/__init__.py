"""Made-up exercises for a teacher: a question sheet, and its key."""
