"""Turn alerts by Web Push. See docs/slow-tables.md."""
