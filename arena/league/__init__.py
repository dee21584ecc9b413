"""The league in which `adaptive` and `best-fixed` are trained, side by side."""
