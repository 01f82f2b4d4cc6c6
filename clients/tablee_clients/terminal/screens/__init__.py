"""The screens, in the order that a player meets them: servers, hall, options, room."""
