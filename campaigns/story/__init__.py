"""The story so far: finding things in the log, recaps and charts. All of it reads through `visible`."""
