"""Outcomes as sentences to read aloud: in full for the GM, and with the secrets left out for the players."""
