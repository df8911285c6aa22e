"""The moderator's assistant for Mafia and Werewolf games on web forums."""

__version__ = "0.1.0"
