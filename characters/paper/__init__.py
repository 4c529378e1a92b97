"""The sheet as a document. `contents` says what is on it; `pdf` and the share page lay that out."""
