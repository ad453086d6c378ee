"""Find fillers, repeats and corrections in transcribed speech."""
