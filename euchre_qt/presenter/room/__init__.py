"""The connection, the lobby, members, chat, hosting and the scoresheet."""
