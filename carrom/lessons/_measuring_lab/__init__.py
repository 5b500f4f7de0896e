"""The widget in which a pupil films or pastes clips, and compares what they show."""
