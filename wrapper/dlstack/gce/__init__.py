"""What `dlstack gce` asks and shows."""
