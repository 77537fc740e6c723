"""Modules that the build puts into the wheels, for what the browser does not have."""
