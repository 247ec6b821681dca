"""LightGBM over named features: training, scoring, and the reasons for a score."""
