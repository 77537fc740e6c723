"""Opens the book: the reader's copy, the server, the kernel and the JupyterLab extension."""
