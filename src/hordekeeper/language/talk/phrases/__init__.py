"""Readers for the phrases that several meanings share. Each marks what it reads as used."""
