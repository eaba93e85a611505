"""Builds the game, or any program for the card, as a static web site. It needs the extra `web`.

For a quick start the libraries become bytecode, which Pyodide itself writes under Deno.
"""
