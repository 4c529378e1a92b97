"""Fights between deckers and IC."""
