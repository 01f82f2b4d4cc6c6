"""The screens, in the order that a player meets them: servers, home, options, room."""
