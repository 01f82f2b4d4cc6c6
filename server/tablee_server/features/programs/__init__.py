"""Programs that take invitations, and the rooms to which they are invited."""
