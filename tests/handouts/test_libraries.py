"""The internals of nbclient that cards/handouts/running.py relies on."""

import inspect

import nbformat
from nbclient import NotebookClient
from nbclient.output_widget import OutputWidget


def test_nbclient_still_has_the_output_widget_that_we_replace():
    changed = "nbclient has changed: update _OutputWidget and Kernel in cards/handouts/running.py"
    client = NotebookClient(nbformat.v4.new_notebook())
    assert client.widget_registry["@jupyter-widgets/output"]["OutputModel"] is OutputWidget, changed
    assert client.widget_state == {}, changed
    assert not inspect.iscoroutinefunction(OutputWidget.sync_state), changed
    widget = OutputWidget("id", {"outputs": []}, kernel_client := object(), client)
    assert widget.kernel_client is kernel_client, changed
