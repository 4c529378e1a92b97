"""The live feed: a receive-only WebSocket over a table's event log.

Only the fact that a table has news is ever published. Each listener is then sent the events after its own cursor, read
from the database, so a missed signal, a sleeping phone and a restart all catch up the same way.
"""
