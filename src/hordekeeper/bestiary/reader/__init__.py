"""The one reader of stat block wording, shared by every importer and by the bundled data's build."""
