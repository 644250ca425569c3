"""Codex sessions, which its CLI, app and editor extension call rollouts."""
