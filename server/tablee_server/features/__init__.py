"""What the server does beside running rooms. No feature imports another: `app` joins them."""
