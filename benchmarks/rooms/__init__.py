"""The load that a school puts on one server: many rooms of several devices, all playing at once."""
