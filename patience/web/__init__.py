"""The game on a web page. `patience.builder` builds the site with the files in `page/`."""
