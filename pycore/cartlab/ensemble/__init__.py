"""Many trees together: forests and boosting, both thin layers on the one engine."""
