"""What widgets need from Jupyter: messages, timers, errors and clean-up."""
