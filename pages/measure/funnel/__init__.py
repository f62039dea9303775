"""Engagement, depth and conversion, and the conversations behind them."""
