"""Little scenes for small children: a few large things, each where it belongs and none behind another."""
