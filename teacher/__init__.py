"""A residual network that learns by self-play, and teaches Nacre's own. See docs/teacher.md."""
