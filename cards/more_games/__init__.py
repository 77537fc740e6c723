"""Games beyond the main three: Cisco's cousins, and a reader's own `Patience`."""
