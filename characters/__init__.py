"""Characters and the tables that they play at: building, sheets, rolls, cards and the event log."""
