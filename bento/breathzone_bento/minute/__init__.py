"""The served model: 5 to 60 minutes ahead, from minute medians."""
