"""What each of the browser's three Pythons answers. Text goes in, and JSON bytes come out."""
