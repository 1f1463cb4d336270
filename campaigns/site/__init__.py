"""The process: settings, URLs, the server and the `forceledger` command."""
