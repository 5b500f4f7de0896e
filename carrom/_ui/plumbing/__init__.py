"""What widgets need from Jupyter: messages, timers, threads, errors and clean-up."""
