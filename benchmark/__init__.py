"""Measures the real server, on loopback. The tests borrow its server and client."""
