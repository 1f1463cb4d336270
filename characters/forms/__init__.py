"""Forms that read a sheet. Each returns plain data, and only what the person changed."""
