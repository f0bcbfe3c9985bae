"""How the ready model is made: its data, its training and its calibration."""
