"""The flows, which open the screens and decide what follows each."""
