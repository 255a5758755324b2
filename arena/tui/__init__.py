"""The screens: the dashboard, the console seat and the replay viewer."""
