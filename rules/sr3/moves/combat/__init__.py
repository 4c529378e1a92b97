"""Shots, melee and grenades."""
