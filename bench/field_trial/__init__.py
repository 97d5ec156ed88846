"""Takes projects that att-migrate has never seen through a new user's journey."""
