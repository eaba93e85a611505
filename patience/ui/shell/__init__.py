"""The main loop, which passes input to the screen on top and draws the screens into video memory."""
