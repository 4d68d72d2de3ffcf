"""Play this page: starts a round from a camera's view or a photograph, with one button."""
