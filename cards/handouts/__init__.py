"""`cards export`: notebooks as plain HTML, to read or print with no kernel."""
