"""From text to the words, features and windows that a model reads."""
