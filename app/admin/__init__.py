"""Looking after a server. `tavolata admin` and the page `/admin` both come here."""
