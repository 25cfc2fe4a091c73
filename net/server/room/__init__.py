"""People and devices, admission, presence, seating, and the activity that elections use."""
