"""The game in a browser. docs/architecture.md says what each folder does."""
