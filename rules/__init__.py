"""The game rules, as pure functions over frozen values, with the reference pages and commands that show them."""
