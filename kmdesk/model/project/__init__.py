"""The project file, part by part. See docs/project-file.md."""
