"""Says where support records are and what their fields mean, as data that the cluster applies."""
