"""The demo's page, and the simulated server behind it. Needs the `demo` extra."""
