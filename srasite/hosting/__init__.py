"""What `serve` needs around Django: the server, its addresses, static files, locks and upload limit."""
