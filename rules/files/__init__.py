"""Reading and writing files: characters, campaigns, tables and Chummer saves, and converting to SRA."""
