"""Results for people to read: a page, a picture of a network, and the reasons for a sense."""
