"""The sentences of notes and chats that tell of what was asked, and their days."""
