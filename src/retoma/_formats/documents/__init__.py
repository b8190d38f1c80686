"""The prose of web pages, PDFs, Word files, books and subtitles. `readers` is the way in."""
