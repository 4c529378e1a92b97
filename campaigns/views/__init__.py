"""A campaign's pages and actions. Each checks rights, reads its form, and calls one operation."""
