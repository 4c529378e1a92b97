"""Reading uploaded books, and keeping them."""
