"""What stands beside the rooms: identities, bots, chat, the lobby, ratings and past matches."""
