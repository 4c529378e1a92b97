"""Finished values for templates and files, each made for one viewer."""
