"""The server as the network sees it: the API, the socket and the pages."""
