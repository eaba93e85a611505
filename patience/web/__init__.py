"""The game on a web page. `tools/web` builds the site with the files in `page/`."""
