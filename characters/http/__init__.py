"""How views read requests and answer them."""
