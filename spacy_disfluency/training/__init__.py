"""The steps of the project workflow, and what `spacy train` needs beside the component."""
