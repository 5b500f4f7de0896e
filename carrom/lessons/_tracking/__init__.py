"""Following discs through a video, in numpy alone, so that it also runs in a browser."""
