"""What the view models are built of: controls, forms and tokens. `templates/parts.html` draws them."""
