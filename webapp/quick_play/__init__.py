"""Play this page: from a camera or a photograph to a round, with one button."""
