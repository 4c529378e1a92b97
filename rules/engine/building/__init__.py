"""The Creation and Advancement protocols, and the prices and findings that they return."""
