"""Rooms, connections and storage. Nothing in this package is public: use `tablee serve`."""
